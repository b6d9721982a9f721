// The names of the journals that lie beside an output.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace psearch::results {

/// The journal of a run without shards.
std::string journal_path(const std::string& output);
/// The journal of one shard. It is the shard's only output, and so stays when the shard is complete.
std::string shard_path(const std::string& output, std::uint32_t shard, std::uint32_t shards);

/// The journals of shards that exist, sorted by name.
std::vector<std::string> shard_paths(const std::string& output);
/// The journals of either kind that exist.
std::vector<std::string> journal_paths(const std::string& output);

}  // namespace psearch::results
