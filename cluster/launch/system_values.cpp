#include "psearch/cluster/launch/system_values.hpp"

#include <charconv>
#include <cstdlib>
#include <fstream>

namespace psearch::cluster {

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::optional<std::size_t> environment_number(const char* name) { return number_in(environment(name)); }

std::string file_text(const std::string& path) {
    std::string text;
    std::getline(std::ifstream(path), text, '\0');
    return text;
}

std::optional<std::size_t> number_in(const std::string& text, const std::string& key) {
    const std::size_t line = ("\n" + text).find("\n" + key);
    if (line == std::string::npos) return std::nullopt;
    const std::size_t start = std::min(text.find_first_not_of(" \t", line + key.size()), text.size());
    std::size_t value = 0;
    if (std::from_chars(&text[start], text.data() + text.size(), value).ec != std::errc{}) return std::nullopt;
    return value;
}

}  // namespace psearch::cluster
