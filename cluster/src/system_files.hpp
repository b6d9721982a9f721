// Numbers from /proc and /sys.
#pragma once

#include <algorithm>
#include <charconv>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

namespace psearch::cluster {

/// Empty if the file is missing.
inline std::string text_of(const std::string& path) {
    std::string text;
    std::getline(std::ifstream(path), text, '\0');
    return text;
}

/// The number that follows `key` at the start of a line. Nothing for "max" and -1, which mean that there is no limit.
inline std::optional<std::size_t> number_in(const std::string& text, const std::string& key = "") {
    const std::size_t line = ("\n" + text).find("\n" + key);
    if (line == std::string::npos) return std::nullopt;
    const std::size_t start = std::min(text.find_first_not_of(" \t", line + key.size()), text.size());
    std::size_t value = 0;
    if (std::from_chars(&text[start], text.data() + text.size(), value).ec != std::errc{}) return std::nullopt;
    return value;
}

/// a - b, or 0.
inline std::size_t less(std::size_t a, std::size_t b) { return a - std::min(a, b); }

}  // namespace psearch::cluster
