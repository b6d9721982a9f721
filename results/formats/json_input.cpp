#include "psearch/results/formats/json_input.hpp"

#include <algorithm>
#include <new>

namespace psearch::results {

std::optional<simdjson::dom::object> parse_json_object(simdjson::dom::parser& parser, std::string_view text) {
    // A parsed value takes many times the bytes of its text, so a file of brackets and commas could exhaust memory.
    constexpr std::ptrdiff_t most_values = 1'000'000;
    const auto starts_value = [](char byte) { return byte == ',' || byte == '[' || byte == '{'; };
    if (std::ssize(text) > most_values && std::count_if(text.begin(), text.end(), starts_value) > most_values) {
        return std::nullopt;
    }

    simdjson::dom::object object;
    simdjson::error_code error = parser.parse(text.data(), text.size()).get(object);
    if (error == simdjson::DEPTH_ERROR) {  // by default there is room for 1,024 levels
        error = parser.allocate(text.size(), most_values + 1);
        if (error == simdjson::SUCCESS) error = parser.parse(text.data(), text.size()).get(object);
    }
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error != simdjson::SUCCESS) return std::nullopt;
    return object;
}

}  // namespace psearch::results
