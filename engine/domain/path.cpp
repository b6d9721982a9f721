#include "psearch/domain/path.hpp"

#include <algorithm>
#include <cstdint>
#include <stdexcept>

#include "psearch/base/bytes.hpp"

namespace psearch {
namespace {

struct PathHeader {
    std::uint32_t shared;  // bytes in common with the path before
    std::uint32_t own;
};

}  // namespace

void append_paths(std::span<const Path> paths, std::string& bytes) {
    std::string_view last;
    for (const std::string_view path : paths) {
        const auto shared = std::mismatch(path.begin(), path.end(), last.begin(), last.end()).first - path.begin();
        bytes.append(
            bytes_of(PathHeader{static_cast<std::uint32_t>(shared), static_cast<std::uint32_t>(path.size() - shared)}));
        bytes.append(path.substr(shared));
        last = path;
    }
}

std::vector<Path> read_paths(std::string_view bytes) {
    std::vector<Path> paths;
    for (Path path; !bytes.empty(); paths.push_back(path)) {
        const auto header = bytes.size() < sizeof(PathHeader) ? PathHeader{0, 0} : load<PathHeader>(bytes.data());
        if (sizeof header + header.own > bytes.size() || header.shared > path.size()) {
            throw std::runtime_error("a checkpoint is damaged");
        }
        path.resize(header.shared);
        path.append(bytes.substr(sizeof header, header.own));
        bytes.remove_prefix(sizeof header + header.own);
    }
    return paths;
}

}  // namespace psearch
