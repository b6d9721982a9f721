#include "psearch/heuristics/tables/table_key.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <stdexcept>
#include <unordered_set>
#include <vector>

#include "psearch/base/bytes.hpp"

namespace psearch {
namespace {

// In states. The first takes a few milliseconds; the second only guards against a broken promise.
constexpr std::size_t usual_sample = 16'384;
constexpr std::size_t self_describing_sample = 256;

struct Fingerprint {
    std::uint64_t hash;
    bool covers_all;
};

/// Hashes the moves of the first `most` states of a depth-first walk from the goal. Ranks that the walk does not reach
/// may stand for no state, so they cannot be drawn at random. It turns in the order of hashes, to get far from the
/// goal.
Fingerprint fingerprint_of(const TableSource& source, std::size_t most) {
    std::uint64_t hash = hash_of(std::array<std::uint64_t, 3>{source.size(), source.goal(), source.packable()});
    std::unordered_set<std::uint64_t> visited;
    std::vector<std::uint64_t> path{source.goal()};
    std::vector<std::uint64_t> neighbours;
    while (!path.empty() && visited.size() <= most) {
        const std::uint64_t rank = path.back();
        if (rank >= source.size()) throw std::logic_error("an abstraction's rank is not below its size");
        neighbours.clear();
        source.append_neighbours(rank, neighbours);
        std::sort(neighbours.begin(), neighbours.end(),
                  [](std::uint64_t a, std::uint64_t b) { return hash_of(a) < hash_of(b); });
        if (visited.insert(rank).second) {
            hash = XXH3_64bits_withSeed(neighbours.data(), neighbours.size() * sizeof rank, hash_of(rank, hash));
        }
        const auto next = std::find_if(neighbours.begin(), neighbours.end(),
                                       [&](std::uint64_t neighbour) { return !visited.contains(neighbour); });
        next == neighbours.end() ? path.pop_back() : path.push_back(*next);
    }
    return {hash, path.empty()};
}

/// A domain that is no plug-in was compiled into the running program.
std::string hash_of_program() {
    std::ifstream program("/proc/self/exe", std::ios::binary);
    std::string piece(std::size_t{1} << 16U, '\0');
    std::uint64_t hash = 0;
    while (program.read(piece.data(), std::ssize(piece)).gcount() > 0) {
        hash = XXH3_64bits_withSeed(piece.data(), program.gcount(), hash);
    }
    return fmt::format("{:016x}", hash);
}

}  // namespace

TableKey TableKeys::key(const TableSource& source) const {
    const Fingerprint moves =
        fingerprint_of(source, source.is_self_describing() ? self_describing_sample : usual_sample);
    return {moves.covers_all ? short_identity(source) : identity_if_large(source), moves.hash};
}

std::string TableKeys::short_identity(const TableSource& source) const {
    return fmt::format("{}: {}", owner_.domain, source.identity());
}

std::string TableKeys::identity_if_large(const TableSource& source) const {
    if (source.is_self_describing()) return short_identity(source);
    std::call_once(build_known_, [&] { build_ = owner_.build.empty() ? hash_of_program() : owner_.build; });
    return fmt::format("{}, build {}: {}", owner_.domain_with_options, build_, source.identity());
}

}  // namespace psearch
