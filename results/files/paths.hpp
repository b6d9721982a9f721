// What a path that a user gave refers to: a file, a link, a device, or stdout under another name.
#pragma once

#include <optional>
#include <string>

namespace psearch::results {

/// Whether the path is "", "-" or "/dev/stdout".
bool is_stdout(const std::string& path);
/// The descriptor of stdout or stderr, if the path names the file that it goes to.
std::optional<int> standard_descriptor(const std::string& path);
/// Whether output to the path goes to stdout, stderr, a device or a pipe. Such output cannot be replaced or resumed.
bool is_stream(const std::string& path);
/// Whether output to both paths would end up in one place, which need not exist yet.
bool is_same_output(const std::string& one, const std::string& other);

/// Nothing if the file is missing.
std::optional<unsigned> permissions_of(const std::string& path);
/// The file that a chain of symbolic links ends at, whether or not it exists.
std::string follow_links(const std::string& path);

/// Waits until the file's directory entry is on disk, so that a new or renamed file survives a crash of the host.
void sync_folder_of(const std::string& path);

}  // namespace psearch::results
