// A sequence of moves, with the type of the moves erased.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace psearch {

/// The moves from the start, as their bytes. A path also names the subtree below it, and as such it is the task that
/// threads steal, ranks send and journals record.
using Path = std::string;

template <class Move>
Path reversed(const Path& path) {
    Path result;
    for (std::size_t end = path.size(); end != 0; end -= sizeof(Move)) {
        result.append(path, end - sizeof(Move), sizeof(Move));
    }
    return result;
}

/// Encodes a list of paths. Neighbours in it share most of their moves, which are written once.
void append_paths(std::span<const Path> paths, std::string& bytes);
/// Throws std::runtime_error if the bytes are not such a list, or several one after another.
std::vector<Path> read_paths(std::string_view bytes);

}  // namespace psearch
