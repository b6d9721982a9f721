#include "pages.hpp"

#include <fmt/format.h>

#include "bounded_json.hpp"

namespace psearch::cli {
namespace {

using nlohmann::json;

constexpr std::string_view show_html =
#include "show.html.inc"
    ;
constexpr std::string_view report_html =
#include "report.html.inc"
    ;
constexpr std::string_view style_css =
#include "style.css.inc"
    ;

/// Users' text reaches a page only as JSON, in which no `<` is left to end the script element.
std::string fill(std::string_view html, const json& data) {
    std::string text;
    for (const char byte : data.dump(-1, ' ', false, json::error_handler_t::replace)) {
        text += byte == '<' ? "\\u003c" : std::string_view(&byte, 1);
    }
    std::string page(html);
    const auto replace = [&](std::string_view mark, std::string_view content) {
        page.replace(page.find(mark), mark.size(), content);
    };
    replace("/* style.css */", style_css);
    replace("\"the data\"", text);
    return page;
}

/// A row a rank, since the members' names would be most of a large job's page.
json read_ranks(TextSource& stats) {
    constexpr std::size_t largest_file = std::size_t{32} << 20U;
    std::string text;
    for (std::string_view piece; text.size() < largest_file && !(piece = stats.next()).empty();) text += piece;
    try {
        const json whole = parse_bounded_json(text);
        json rows = json::array();
        for (const json& rank : whole.at("ranks")) {
            rows.push_back({rank.at("host").get<std::string>(), rank.at("expanded").get<std::uint64_t>(),
                            rank.at("idle_seconds").get<double>(), rank.at("bytes_sent").get<std::uint64_t>(),
                            rank.at("peak_bytes").get<std::uint64_t>()});
        }
        return rows;
    } catch (const json::exception&) {
        throw UsageError(
            fmt::format("{}: expected the JSON object, with its \"ranks\", that solve --stats writes", stats.name()));
    }
}

}  // namespace

std::string show_page(const Film& film) {
    json frames = json::array();
    for (const Picture& picture : film.frames) {
        json& squares = frames.emplace_back(json::array());
        for (const Square& square : picture) squares.push_back({square.x, square.y, square.colour, square.label});
    }
    return fill(show_html,
                {{"title", film.title}, {"verdict", film.verdict}, {"moves", film.moves}, {"frames", frames}});
}

std::string report_page(const std::string& title, const Digest& digest, std::optional<TextSource> stats) {
    json data{{"title", title},
              {"timed", digest.timed},
              {"seconds", digest.seconds},
              {"expanded", digest.expanded},
              {"leastCost", digest.least_cost},
              {"mostCost", digest.most_cost},
              {"meanCost", digest.mean_cost},
              {"barWidth", digest.bar_width},
              {"bandsADecade", Digest::bands_a_decade},
              {"leastSeconds", Digest::least_seconds},
              {"bars", json::array()},
              {"slowest", json::array()},
              {"ranks", stats ? read_ranks(*stats) : json::array()}};
    for (std::size_t i = 0; i < status_names.size(); ++i)
        data["statuses"][std::string(status_names.at(i))] = digest.statuses.at(i);
    for (const Digest::Bar& bar : digest.bars) {
        data["bars"].push_back({{"count", bar.count}, {"bands", bar.bands}, {"median", bar.median_seconds}});
    }
    for (const SavedResult& result : digest.slowest) {
        data["slowest"].push_back({{"index", result.index},
                                   {"id", result.id},
                                   {"status", name_of(result.status)},
                                   {"cost", result.cost},
                                   {"algorithm", result.algorithm},
                                   {"heuristic", result.heuristic},
                                   {"expanded", result.expanded},
                                   {"seconds", *result.seconds}});
    }
    return fill(report_html, data);
}

}  // namespace psearch::cli
