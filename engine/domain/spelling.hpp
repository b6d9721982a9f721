// How people and spreadsheets spell whole numbers and what lies between them.
// A `const char*` here points into a line that ends with a newline.
#pragma once

#include <array>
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

/// A `#`, unless it starts a spreadsheet's error value such as "#N/A"; or the fence of a Markdown code block.
bool starts_comment(const char* place);
inline bool ends_line(const char* place) {
    return *place == '\n' || ((*place == '#' || *place == '`') && starts_comment(place));
}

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
    while (!ends_line(end) && separator_size(end) == 0) ++end;
    return {place, end};
}

/// In any script. The UTF-8 blocks of signs and of full-width digits are left out, since those start data.
constexpr bool starts_with_letter(const char* place) {
    const auto byte = static_cast<unsigned char>(*place);
    return (byte >= 'A' && byte <= 'Z') || (byte >= 'a' && byte <= 'z') ||
           (byte > 0xC2 && byte != 0xE2 && byte != 0xEF);
}

/// Also with a plus or a typographic minus, in full-width digits, or as a program prints a whole float ("3.0",
/// "1.2e+01"). Not "1.000", which may be a thousand, nor "1.2e+05", which may have lost digits.
std::optional<std::int64_t> value_of(std::string_view word);

/// In the rest of the line.
int count_numbers(const char* place);
/// A line with more could be data.
inline constexpr int most_numbers_in_a_title = 3;

/// Why a word that looks like a number has no value, as the end of a sentence.
std::string_view flaw_of(std::string_view word);

}  // namespace psearch::spelling
