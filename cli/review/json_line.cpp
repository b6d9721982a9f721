// A result as a JSON object. Unknown members are ignored, so that files of later releases still open.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "bounded_json.hpp"
#include "psearch/domain/spelling.hpp"
#include "psearch/domain/text_source.hpp"
#include "saved_result.hpp"

namespace psearch::cli {
namespace {

bool find_status(std::string_view name, Status& status) {
    const auto* const found = std::find(status_names.begin(), status_names.end(), name);
    status = static_cast<Status>(found - status_names.begin());
    return found != status_names.end();
}

/// Matches a line against the exact layout that psearch writes, many times faster than a general parser reads it.
class OwnLine {
  public:
    explicit OwnLine(std::string_view line) : rest_(line) {}

    bool match(SavedResult& result) {
        if (!skip(R"({"index":)")) return false;
        number(result.index);
        if (skip(R"(,"id":)")) result.id = string();
        if (!skip(R"(,"status":)") || !find_status(string(), result.status)) return false;
        if (result.status == Status::solved) {
            if (!skip(R"(,"cost":)")) return false;
            number(result.cost);
        } else if (skip(R"(,"lower_bound":)")) {
            number(result.cost);
        }
        if (skip(R"(,"moves":[)")) moves(result);
        if (skip(R"(,"algorithm":)")) result.algorithm = string();
        if (skip(R"(,"heuristic":)")) result.heuristic = string();
        if (skip(R"(,"expanded":)")) number(result.expanded);
        if (std::uint64_t generated = 0; skip(R"(,"generated":)")) number(generated);
        if (skip(R"(,"seconds":)")) number(result.seconds.emplace());
        return good_ && rest_ == "}" && result.cost < infinite;
    }

  private:
    static bool is_plain(char byte) { return static_cast<signed char>(byte) > ' ' && byte != '"' && byte != '\\'; }

    /// from_chars also takes "-1", "01", "1." and "inf".
    static bool is_json_number(std::string_view text) {
        const auto digit_at = [&](std::size_t i) { return i < text.size() && spelling::is_digit(text[i]); };
        const std::size_t point = text.find('.');
        return digit_at(0) && !(text[0] == '0' && digit_at(1)) &&
               (point == std::string_view::npos || digit_at(point + 1));
    }

    [[gnu::always_inline]] bool skip(std::string_view text) {
        if (!rest_.starts_with(text)) return false;
        rest_.remove_prefix(text.size());
        return true;
    }

    void number(auto& value) {
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        good_ =
            good_ && error == std::errc() && is_json_number({rest_.data(), end}) && static_cast<double>(value) < 0x1p63;
        rest_.remove_prefix(end - rest_.data());
    }

    std::string_view string() {
        good_ = skip("\"") && good_;
        std::size_t size = 0;
        while (size < rest_.size() && is_plain(rest_[size])) ++size;
        const std::string_view text = rest_.substr(0, size);
        rest_.remove_prefix(size);
        good_ = skip("\"") && size > 0 && good_;
        return text;
    }

    void moves(SavedResult& result) {
        result.has_moves = true;
        if (skip("]")) return;
        result.moves.resize(rest_.size() + 1);
        char* out = result.moves.data();
        const char* in = rest_.data();  // the line's end is not plain, and stops each step
        do {
            good_ = good_ && in[0] == '"' && is_plain(in[1]);
            if (!good_) return;
            for (++in; is_plain(*in); ++in) *out++ = *in;
            *out++ = ' ';
            good_ = in[0] == '"' && (in[1] == ',' || in[1] == ']');
            if (!good_) return;
            in += 2;
        } while (in[-1] == ',');
        result.moves.resize(out - 1 - result.moves.data());
        rest_.remove_prefix(in - rest_.data());
    }

    std::string_view rest_;
    bool good_ = true;
};

/// Any other spelling, as from jq or another program. A member that is null counts as absent.
class AnyLine {
  public:
    explicit AnyLine(std::string_view line) : object_(parse_bounded_json(line)) {
        if (object_.is_object()) return;
        throw UsageError(
            fmt::format("expected one whole JSON object on the line, as `jq -c` writes it, found {}", excerpt(line)));
    }

    void read(SavedResult& result) const {
        if (find("index") != nullptr) result.index = whole("index", 0x1p63);
        if (!find_status(string("status"), result.status))
            refuse("status", fmt::format("one of {}", fmt::join(status_names, ", ")));
        if (result.status == Status::solved && find("cost") == nullptr) refuse("cost", "given for a solved instance");
        result.cost = static_cast<Cost>(whole(result.status == Status::solved ? "cost" : "lower_bound", infinite));
        if (const nlohmann::json* moves = find("moves")) read_moves(*moves, result);
        result.id = string("id");
        result.algorithm = string("algorithm");
        result.heuristic = string("heuristic");
        result.expanded = whole("expanded", 0x1p63);
        if (const nlohmann::json* seconds = find("seconds")) {
            if (!seconds->is_number() || seconds->get<double>() < 0) refuse("seconds", "a number from 0");
            result.seconds = seconds->get<double>();
        }
    }

  private:
    [[noreturn]] void refuse(const char* key, std::string_view rule) const {
        const nlohmann::json* value = find(key);
        std::string found = "missing";
        if (value != nullptr)
            found = value->is_structured() ? fmt::format("an {}", value->type_name())
                    : value->is_string()   ? "the string " + excerpt(text_of(*value))
                                           : value->dump();
        throw UsageError(fmt::format("\"{}\" must be {}, but is {}", key, rule, found));
    }

    void read_moves(const nlohmann::json& moves, SavedResult& result) const {
        const auto is_name = [](const nlohmann::json& move) { return move.is_string() || move.is_number_integer(); };
        if (!moves.is_array() || !std::all_of(moves.begin(), moves.end(), is_name)) refuse("moves", "a list of names");
        result.has_moves = true;
        for (const nlohmann::json& move : moves)
            result.moves.append(result.moves.empty() ? "" : " ").append(text_of(move));
    }

    static std::string text_of(const nlohmann::json& value) {
        return value.is_string() ? value.get<std::string>() : value.dump();
    }

    const nlohmann::json* find(const char* key) const {
        const auto found = object_.find(key);
        return found == object_.end() || found->is_null() ? nullptr : &*found;
    }

    std::string string(const char* key) const {
        const nlohmann::json* value = find(key);
        if (value != nullptr && value->is_structured()) refuse(key, "a string");
        return value != nullptr ? text_of(*value) : "";
    }

    std::uint64_t whole(const char* key, double limit) const {
        const nlohmann::json* value = find(key);
        if (value == nullptr) return 0;
        const double number = value->is_number() ? value->get<double>() : -1;
        if (number < 0 || number >= limit || number != std::floor(number)) {
            refuse(key, fmt::format("a whole number from 0 and below {:.0f}", limit));
        }
        return value->get<std::uint64_t>();
    }

    nlohmann::json object_;
};

}  // namespace

void parse_json_line(std::string_view line, SavedResult& result) {
    const std::uint64_t place = result.index;
    if (!OwnLine(line).match(result)) {
        result.clear();
        result.index = place;
        AnyLine(line).read(result);
    }
    if (result.index == 0) throw UsageError("\"index\" counts from 1");
}

}  // namespace psearch::cli
