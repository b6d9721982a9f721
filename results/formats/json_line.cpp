#include "psearch/results/formats/json_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "psearch/domain/text_source.hpp"
#include "psearch/results/formats/json_input.hpp"

namespace psearch::results {
namespace {

using simdjson::dom::element;

struct JsonMember {
    std::string_view key;
    std::optional<element> value{};  // nothing if the member is absent or null
};

/// The members that a result may have, found in one pass over its object.
struct ResultMembers {
    JsonMember index{"index"}, id{"id"}, status{"status"}, cost{"cost"}, lower_bound{"lower_bound"}, moves{"moves"},
        algorithm{"algorithm"}, heuristic{"heuristic"}, expanded{"expanded"}, seconds{"seconds"};

    explicit ResultMembers(simdjson::dom::object object) {
        for (const simdjson::dom::key_value_pair found : object) {
            const auto take = [&](JsonMember& member) {
                if (found.key != member.key) return false;
                member.value = found.value.is_null() ? std::nullopt : std::optional(found.value);
                return true;
            };
            std::ignore = take(index) || take(id) || take(status) || take(cost) || take(lower_bound) || take(moves) ||
                          take(algorithm) || take(heuristic) || take(expanded) || take(seconds);
        }
    }
};

[[noreturn]] void refuse(const JsonMember& member, std::string_view rule) {
    const auto describe = [](element value) -> std::string {
        if (value.is_array()) return "an array";
        if (value.is_object()) return "an object";
        if (value.is_string()) return "the string " + excerpt(value.get_string().value_unsafe());
        return simdjson::minify(value);
    };
    throw UsageError(fmt::format("\"{}\" must be {}, but is {}", member.key, rule,
                                 member.value ? describe(*member.value) : "missing"));
}

/// A number or a truth value, such as an id that a spreadsheet wrote, stands for its text.
void read_text(const JsonMember& member, std::string& text) {
    if (!member.value) return;
    if (member.value->is_array() || member.value->is_object()) refuse(member, "a string");
    if (member.value->is_string()) {
        text = member.value->get_string().value_unsafe();
    } else {
        text = simdjson::minify(*member.value);
    }
}

/// Negative if the member, which must be present, is no number.
double number_in(const JsonMember& member) {
    return member.value->is_number() ? member.value->get_double().value_unsafe() : -1;
}

/// 0 if the member is absent.
std::uint64_t whole_number(const JsonMember& member, double limit) {
    if (!member.value) return 0;
    const double number = number_in(member);
    if (number < 0 || number >= limit || number != std::floor(number)) {
        refuse(member, fmt::format("a whole number from 0 and below {:.0f}", limit));
    }
    return member.value->is_uint64() ? member.value->get_uint64().value_unsafe() : static_cast<std::uint64_t>(number);
}

Status status_in(const JsonMember& member) {
    std::string name;
    read_text(member, name);
    const auto* const found = std::find(status_names.begin(), status_names.end(), name);
    if (found == status_names.end()) refuse(member, fmt::format("one of {}", fmt::join(status_names, ", ")));
    return static_cast<Status>(found - status_names.begin());
}

/// Joins the names by spaces.
void read_moves(const JsonMember& member, std::string& moves) {
    simdjson::dom::array list;
    if (member.value->get(list) != simdjson::SUCCESS) refuse(member, "a list of names");
    for (const element move : list) {
        if (!moves.empty()) moves += ' ';
        if (std::string_view name; move.get(name) == simdjson::SUCCESS) {
            for (const char letter : name) moves += letter;  // quicker than `append`, for names of a letter or two
        } else if (move.is_int64() || move.is_uint64()) {
            moves += simdjson::minify(move);
        } else {
            refuse(member, "a list of names");
        }
    }
}

}  // namespace

struct JsonLineParser::Simdjson {
    simdjson::dom::parser parser;
};

JsonLineParser::JsonLineParser() : simdjson_(std::make_unique<Simdjson>()) {}

JsonLineParser::~JsonLineParser() = default;

void JsonLineParser::parse(std::string_view line, SavedResult& result) {
    const std::optional<simdjson::dom::object> object = parse_json_object(simdjson_->parser, line);
    if (!object) {
        throw UsageError(
            fmt::format("expected one whole JSON object on the line, as `jq -c` writes it, found {}", excerpt(line)));
    }
    const ResultMembers members(*object);

    if (members.index.value) result.index = whole_number(members.index, 0x1p63);
    result.status = status_in(members.status);
    const bool is_solved = result.status == Status::solved;
    if (is_solved && !members.cost.value) refuse(members.cost, "given for a solved instance");
    result.cost = static_cast<Cost>(whole_number(is_solved ? members.cost : members.lower_bound, infinite));
    result.has_moves = members.moves.value.has_value();
    if (result.has_moves) read_moves(members.moves, result.moves);
    read_text(members.id, result.id);
    read_text(members.algorithm, result.algorithm);
    read_text(members.heuristic, result.heuristic);
    result.expanded = whole_number(members.expanded, 0x1p63);
    if (members.seconds.value) {
        result.seconds = number_in(members.seconds);
        if (*result.seconds < 0) refuse(members.seconds, "a number from 0");
    }
    if (result.index == 0) throw UsageError("\"index\" counts from 1");
}

}  // namespace psearch::results
