#include "psearch/domain/spelling.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

namespace psearch::spelling {
namespace {

std::string in_ascii(std::string_view word) {
    std::string ascii;
    for (std::size_t size = 0; !word.empty(); word.remove_prefix(size)) {
        const std::string_view sign = word.substr(0, 3);
        size = sign.size();
        if (sign >= "\uFF10" && sign <= "\uFF19" && size == 3) {
            ascii += static_cast<char>('0' + (sign[2] & 0xF));
        } else if (sign == "\u2212" || sign == "\uFF0D") {
            ascii += '-';
        } else {
            ascii += word.front();
            size = 1;
        }
    }
    return ascii;
}

template <class Number>
bool parse_all(std::string_view text, Number& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size();
}

std::optional<std::int64_t> size_of(std::string_view digits) {
    if (digits.empty() || !is_digit(digits.front())) return std::nullopt;
    if (std::int64_t whole = 0; parse_all(digits, whole)) return whole;

    const std::string_view mantissa = digits.substr(0, digits.find_first_of("eE"));
    const auto given = std::min<std::ptrdiff_t>(std::count_if(mantissa.begin(), mantissa.end(), is_digit), 15);
    double real = 0;
    if (digits.ends_with(".000") || !parse_all(digits, real) || real != std::floor(real) ||
        real >= std::pow(10, given)) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(real);
}

}  // namespace

bool starts_comment(const char* place) {
    const auto is_here = [&](std::string_view text) { return std::strncmp(place, text.data(), text.size()) == 0; };
    constexpr std::array errors{"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",  "#NAME?",
                                "#NUM!", "#NULL!",  "#SPILL!", "#ERROR!"};
    return *place == '#' ? std::none_of(errors.begin(), errors.end(), is_here) : is_here("```");
}

std::optional<std::int64_t> value_of(std::string_view word) {
    if (std::int64_t plain = 0; parse_all(word, plain)) return plain;
    const std::string ascii = in_ascii(word);
    const bool negative = ascii.starts_with('-');
    const std::optional<std::int64_t> size =
        size_of(std::string_view(ascii).substr(negative || ascii.starts_with('+') ? 1 : 0));
    return size && negative ? -*size : size;
}

int count_numbers(const char* place) {
    int numbers = 0;
    while (!ends_line(place)) {
        const std::string_view word = word_at(place);
        if (value_of(word)) ++numbers;
        place = skip_separators(place + word.size());
    }
    return numbers;
}

std::string_view flaw_of(std::string_view word) {
    if (word.starts_with('#')) return ", a spreadsheet's error";
    if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
    if (word.empty() || !is_digit(word.front())) return "";
    if (word.find_first_not_of("0123456789") == std::string_view::npos) return ", which is too large";
    return ", which is not a plain whole number";
}

}  // namespace psearch::spelling
