// How people and spreadsheets spell whole numbers and what lies between them.
// A `const char*` here points into a line that ends with a newline.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace psearch::spelling {

inline constexpr auto gaps = [] {
    std::array<bool, 256> table{};
    // Quotes come from CSV, and ^Z ends a file from DOS.
    for (const unsigned char gap : std::string_view(" \t\r\n,;\"\f\v\x1A")) table[gap] = true;
    return table;
}();

/// What a copy from a web page or a paper, a Chinese keyboard or `cat` of files with byte-order marks leaves behind.
inline constexpr std::array<std::string_view, 8> wide_separators{"\u00A0", "\u2009", "\u200B", "\u202F",
                                                                 "\u3000", "\uFEFF", "\uFF0C", "\uFF1B"};

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
/// A separator of one byte, or a newline.
constexpr bool is_gap(char byte) { return gaps[static_cast<unsigned char>(byte)]; }
constexpr bool ends_line(char byte) { return byte == '\n' || byte == '#'; }

/// 0 if there is none here.
inline std::size_t separator_size(const char* place) {
    if (static_cast<unsigned char>(*place) < 0x80) return is_gap(*place) && *place != '\n' ? 1 : 0;
    for (const std::string_view wide : wide_separators) {
        if (std::strncmp(place, wide.data(), wide.size()) == 0) return wide.size();
    }
    return 0;
}

inline const char* skip_separators(const char* place) {
    while (const std::size_t size = separator_size(place)) place += size;
    return place;
}

inline std::string_view word_at(const char* place) {
    const char* end = place;
    while (!ends_line(*end) && separator_size(end) == 0) ++end;
    return {place, end};
}

/// In any script. The UTF-8 blocks of signs and of full-width digits are left out, since those start data.
constexpr bool starts_with_letter(const char* place) {
    const auto byte = static_cast<unsigned char>(*place);
    return (byte >= 'A' && byte <= 'Z') || (byte >= 'a' && byte <= 'z') ||
           (byte > 0xC2 && byte != 0xE2 && byte != 0xEF);
}

/// Takes a leading plus or typographic minus, and ".0" or ".00" at the end; "1.000" might be a thousand.
inline std::optional<std::int64_t> value_of(std::string_view word) {
    bool negative = false;
    for (const std::string_view sign : {"+", "-", "\u2212"}) {
        if (!word.starts_with(sign)) continue;
        negative = sign != "+";
        word.remove_prefix(sign.size());
        break;
    }
    if (word.empty() || !is_digit(word.front())) return std::nullopt;
    std::int64_t size = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), size);
    const std::string_view rest = word.substr(end - word.data());
    if (error != std::errc() || !(rest.empty() || rest == ".0" || rest == ".00")) return std::nullopt;
    return negative ? -size : size;
}

/// Whether the rest of the line has too many numbers for a title.
inline bool could_be_data(const char* place) {
    int numbers = 0;
    while (!ends_line(*place) && numbers < 4) {
        const std::string_view word = word_at(place);
        if (value_of(word)) ++numbers;
        place = skip_separators(place + word.size());
    }
    return numbers == 4;
}

/// Why a word that looks like a number has no value, as the end of a sentence.
constexpr std::string_view flaw_of(std::string_view word) {
    if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
    if (word.empty() || !is_digit(word.front())) return "";
    if (word.find_first_not_of("0123456789") == std::string_view::npos) return ", which is too large";
    return ", which is not a plain whole number";
}

}  // namespace psearch::spelling
