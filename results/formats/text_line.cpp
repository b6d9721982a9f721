#include "psearch/results/formats/text_line.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "psearch/domain/spelling.hpp"
#include "psearch/domain/text_source.hpp"
#include "psearch/results/formats/output_format.hpp"

namespace psearch::results {
namespace {

using namespace spelling;

/// Whether these are words after single spaces, as psearch writes them. Without branches, so that it is vectorised.
bool is_normalized(std::string_view moves) {
    std::uint8_t flaws = 0;
    for (std::size_t i = 1; i < moves.size(); ++i) {
        const auto byte = static_cast<signed char>(moves[i]);
        flaws |= static_cast<std::uint8_t>((byte < ' ') | (byte == '#') | ((byte == ' ') & (moves[i - 1] == ' ')));
    }
    return flaws == 0 && moves.starts_with(' ') && !moves.ends_with(' ');
}

/// Joins the moves by single spaces. A plug-in's moves may hold any sign, so commas part them only where one follows
/// the cost, as in a spreadsheet's row, and only a `#` that stands alone starts a comment.
void normalize(std::string_view moves, std::string& out) {
    const bool spreadsheet = moves.find_first_of(",;\"") < moves.find_first_not_of(",;\" \t");
    const auto gap_at = [&](const char* place) {
        return !spreadsheet && (*place == ',' || *place == ';' || *place == '"') ? 0 : separator_size(place);
    };
    for (const char *next = moves.data(), *end = next + moves.size(); next < end; next += gap_at(next)) {
        const char* const start = next;
        while (next < end && gap_at(next) == 0) ++next;
        const std::string_view move(start, next);
        if (move == "#") return;
        if (!move.empty()) out.append(out.empty() ? "" : " ").append(move);
    }
}

/// Whether the line holds these words and nothing else, in any case and spacing.
bool spells(const char* place, std::string_view words) {
    for (const char letter : words) {
        if (letter == ' ') {
            place = skip_separators(place);
        } else if (*place == letter || *place == letter - 'a' + 'A') {
            ++place;
        } else {
            return false;
        }
    }
    return ends_line(skip_separators(place));
}

}  // namespace

bool parse_text_line(std::string_view line, SavedResult& result) {
    if (starts_with_letter(line.data())) {
        const auto* const found =
            std::find_if(status_texts.begin() + static_cast<int>(Status::over_limit), status_texts.end(),
                         [&](auto words) { return spells(line.data(), words); });
        if (found == status_texts.end()) return false;
        result.status = static_cast<Status>(found - status_texts.begin());
        return true;
    }

    const std::string_view word = word_at(line.data());
    const std::optional<std::int64_t> cost = value_of(word);
    if (!cost) return false;
    if (*cost < -1 || *cost >= infinite) throw UsageError(fmt::format("{} is no cost", excerpt(word)));
    result.status = *cost < 0 ? Status::unsolvable : Status::solved;
    result.cost = static_cast<Cost>(std::max<std::int64_t>(*cost, 0));

    const std::string_view moves = line.substr(word.size());
    if (is_normalized(moves)) {
        result.moves = moves.substr(1);
    } else if (!moves.starts_with('#')) {
        normalize(moves, result.moves);
    }
    result.has_moves = !result.moves.empty();
    if (result.has_moves && *cost < 0) throw UsageError(fmt::format("-1 is followed by {}", excerpt(result.moves)));
    return true;
}

}  // namespace psearch::results
