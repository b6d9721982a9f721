// Values from the environment, /proc and /sys.
#pragma once

#include <algorithm>
#include <optional>
#include <string>

namespace psearch::cluster {

/// Empty if the variable is not set.
std::string environment(const char* name);
/// The number that the variable starts with.
std::optional<std::size_t> environment_number(const char* name);

/// Empty if the file is missing.
std::string file_text(const std::string& path);
/// The number that follows `key` at the start of a line. Nothing for "max" and -1, which mean that there is no limit.
std::optional<std::size_t> number_in(const std::string& text, const std::string& key = "");

/// a - b, or 0 if that is negative.
inline std::size_t saturating_minus(std::size_t a, std::size_t b) { return a - std::min(a, b); }

}  // namespace psearch::cluster
