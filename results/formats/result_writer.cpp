#include "psearch/results/formats/result_writer.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "psearch/results/formats/json_output.hpp"

namespace psearch::results {
namespace {

// The lines are put together by hand in a buffer that is known to be large enough: formatting a result must not take
// longer than finding it.

char* put(char* out, std::string_view text) {
    if (!text.empty()) std::memcpy(out, text.data(), text.size());
    return out + text.size();
}

char* put(char* out, std::uint64_t number) { return std::to_chars(out, out + 20, number).ptr; }

char* put_seconds(char* out, float seconds) {
    const auto microseconds = static_cast<std::uint64_t>(seconds > 0 ? std::min(seconds * 1e6 + 0.5, 1e18) : 0);
    char* const point = put(out, microseconds / 1'000'000);
    out =
        put(point, 1'000'000 + microseconds % 1'000'000);  // the 1 keeps the leading zeros, and makes way for the point
    *point = '.';
    return out;
}

bool needs_escapes(std::string_view text) {
    unsigned char found = 0;
    for (const unsigned char letter : text)
        found |= (letter < ' ') | (letter > '~') | (letter == '"') | (letter == '\\');
    return found != 0;
}

char* put_string(char* out, std::string_view text) {
    return needs_escapes(text) ? put(out, json_string(text)) : put(put(put(out, "\""), text), "\"");
}

/// A JSON list, from names joined by spaces. The loop has no branch: it always copies the separator, and keeps it only
/// at a space.
char* put_list(char* out, std::string_view names) {
    if (names.empty()) return put(out, "[]");
    const std::string quoted = needs_escapes(names) ? json_string(names) : "";
    if (!quoted.empty()) names = std::string_view(quoted).substr(1, quoted.size() - 2);
    out = put(out, "[\"");
    for (const char letter : names) {
        const bool is_gap = letter == ' ';
        std::memcpy(out, "\",\"", 4);
        *out = is_gap ? '"' : letter;
        out += is_gap ? 3 : 1;
    }
    return put(out, "\"]");
}

}  // namespace

ResultWriter::ResultWriter(const OutputFile& output, OutputFormat format, const std::vector<std::string>& heuristics)
    : output_(output), format_(format) {
    for (const std::string& name : heuristics) {
        heuristics_.push_back(json_string(name));
        longest_heuristic_ = std::max(longest_heuristic_, heuristics_.back().size());
    }
}

void ResultWriter::write(const Result& result, std::string_view moves, std::string_view id) {
    constexpr std::size_t piece = 1 << 16;
    constexpr std::size_t longest_escape = 6;
    constexpr std::size_t longest_keys_and_numbers = 320;
    const std::size_t most =
        longest_keys_and_numbers + longest_heuristic_ + longest_escape * (moves.size() + id.size());
    if (filled_ + most > buffer_.size()) [[unlikely]] {
        if (filled_ >= piece) flush();
        buffer_.resize(std::max(buffer_.size(), filled_ + most + std::min(filled_, piece)));
    }
    char* const start = &buffer_[filled_];
    char* const end = format_.json ? json(start, result, moves, id) : text(start, result, moves);
    *end = '\n';
    filled_ += end + 1 - start;
}

void ResultWriter::flush() { output_.write({buffer_.data(), std::exchange(filled_, 0)}); }

char* ResultWriter::text(char* out, const Result& result, std::string_view moves) const {
    if (result.status != Status::solved) return put(out, text_of(result.status));
    out = put(out, result.cost);
    return format_.moves && !moves.empty() ? put(put(out, " "), moves) : out;
}

[[gnu::flatten]] char* ResultWriter::json(char* out, const Result& result, std::string_view moves,
                                          std::string_view id) const {
    out = put(put(out, R"({"index":)"), result.index + 1);
    if (!id.empty()) out = put_string(put(out, R"(,"id":)"), id);
    if (result.status == Status::solved) {
        out = put(put(out, R"(,"status":"solved","cost":)"), result.cost);
        if (!moves.empty() || result.cost == 0) out = put_list(put(out, R"(,"moves":)"), moves);
    } else {
        out = put(put(put(out, R"(,"status":")"), name_of(result.status)), "\"");
        const bool is_pending = result.status == Status::pending;
        if (is_pending ? result.cost > 0 : !is_proved(result.status))
            out = put(put(out, R"(,"lower_bound":)"), result.cost);
        if (is_pending) return put(out, "}");
    }
    out = put(put(out, R"(,"algorithm":")"), name_of(result.algorithm));
    out = put(out, R"(","heuristic":)");
    out = result.heuristic < heuristics_.size() ? put(out, heuristics_[result.heuristic]) : put(out, "null");
    out = put(put(out, R"(,"expanded":)"), result.expanded);
    out = put(put(out, R"(,"generated":)"), result.generated);
    return put(put_seconds(put(out, R"(,"seconds":)"), result.seconds), "}");
}

}  // namespace psearch::results
