#include "options/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>
#include <sstream>

namespace psearch::cli {
namespace {

constexpr std::string_view size_units = "KMGT";

struct Quantity {
    double number = 0;  // 0 unless the text starts with a positive number
    std::string unit;   // the rest, in capitals
};

Quantity split(std::string_view text) {
    Quantity quantity;
    const char* const end = text.data() + text.size();
    quantity.unit.assign(std::from_chars(text.data(), end, quantity.number).ptr, end);
    if (!std::isfinite(quantity.number) || quantity.number < 0) quantity.number = 0;
    for (char& letter : quantity.unit) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    return quantity;
}

[[noreturn]] void refuse(std::string_view expected, std::string_view text) {
    throw UsageError(fmt::format("expected {}, not '{}'", expected, text));
}

/// 0 unless the text is [D-]HH:MM:SS. Slurm reads two fields as minutes and seconds and others as hours and minutes,
/// so they are refused.
double clock_seconds(std::string_view text) {
    std::string shape;
    for (const char letter : text) {
        const bool digit = letter >= '0' && letter <= '9';
        if (!digit || !shape.ends_with('0')) shape += digit ? '0' : letter;
    }
    if (shape != "0:0:0" && shape != "0-0:0:0") return 0;
    const std::string full = (shape == "0:0:0" ? "0-" : "") + std::string(text);
    double seconds = 0;
    const char* next = full.data();
    for (const double scale : {86400, 3600, 60, 1}) {
        unsigned field = 0;
        next = std::from_chars(next, full.data() + full.size(), field).ptr + 1;
        seconds += field * scale;
    }
    return seconds;
}

}  // namespace

std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names) {
    const auto found = std::find(names.begin(), names.end(), text);
    if (found == names.end()) refuse(fmt::format("one of {}", fmt::join(names, ", ")), text);
    return found - names.begin();
}

Cost parse_cost_limit(std::string_view text) {
    return text == "none" ? infinite : parse_integer(text, 0, infinite - 1);
}

std::size_t parse_size(std::string_view text) {
    const auto [number, unit] = split(text);
    const std::size_t place = unit.empty() ? std::string::npos : size_units.find(unit[0]);
    if (place != std::string::npos && (unit.size() == 1 || unit.substr(1) == "B" || unit.substr(1) == "IB")) {
        const double bytes = std::ldexp(number, 10 * static_cast<int>(place + 1));
        if (bytes >= 1 && bytes < 0x1p62) return static_cast<std::size_t>(bytes);
    }
    refuse("a size with its unit, such as 512M or 4G", text);
}

double parse_seconds(std::string_view text) {
    const auto [number, unit] = split(text);
    if (number == 0 || !unit.empty()) refuse("a positive number of seconds, such as 60 or 0.5", text);
    return number;
}

double parse_duration(std::string_view text) {
    const auto [number, unit] = split(text);
    const double scale = unit == "S" ? 1 : unit == "M" ? 60 : unit == "H" ? 3600 : unit == "D" ? 86400 : 0;
    const double seconds = scale > 0 ? number * scale : clock_seconds(text);
    if (seconds == 0) refuse("a time with its unit, such as 90s, 30m or 4h, or [D-]HH:MM:SS", text);
    return seconds;
}

results::Ranges parse_indices(const std::string& text) {
    constexpr std::uint64_t most = std::numeric_limits<std::int64_t>::max();
    results::Ranges ranges;
    std::istringstream items(text + ",");
    for (std::string item; std::getline(items, item, ',');) {
        std::erase(item, ' ');
        const std::size_t dash = item.find('-');
        const auto first = parse_integer<std::uint64_t>(item.substr(0, dash), 1, most);
        ranges.push_back(
            {first - 1, dash == std::string::npos ? first : parse_integer(item.substr(dash + 1), first, most)});
    }
    return results::merged(ranges);
}

bool parse_is_json(std::string_view text) {
    constexpr std::array<std::string_view, 2> formats{"text", "json"};
    return formats.at(parse_choice(text, formats)) == "json";
}

std::string parse_file_name(const std::string& text) {
    if (text.empty()) throw UsageError("the file's name is empty");
    if (text.starts_with('-') && text != "-") {
        throw UsageError("expected a file, not '" + text + "'; for a file of that name, write ./" + text);
    }
    return text;
}

results::CostRange parse_cost_range(std::string_view text) {
    const std::size_t dots = text.find("..");
    const auto cost = [](std::string_view part, Cost open_end) {
        return part.empty() ? open_end : parse_integer(part, 0, infinite - 1);
    };
    try {
        const results::CostRange range{cost(text.substr(0, dots), 0),
                                       cost(dots == std::string_view::npos ? text : text.substr(dots + 2), infinite)};
        if (!text.empty() && range.least <= range.most) return range;
    } catch (const UsageError&) {  // the message below shows the whole form
    }
    throw UsageError(
        fmt::format("expected a range such as 10..20, 30.. or 15, with the lesser cost first, not '{}'", text));
}

results::ShardChoice parse_shard(const std::string& text) {
    constexpr std::uint32_t most_shards = 100'000'000;
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos) throw UsageError("expected I/N, such as 0/8, not '" + text + "'");
    const auto count = parse_integer<std::uint32_t>(text.substr(slash + 1), 1, most_shards);
    return {parse_integer<std::uint32_t>(text.substr(0, slash), 0, count - 1), count};
}

}  // namespace psearch::cli
