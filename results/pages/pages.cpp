#include "psearch/results/pages/pages.hpp"

#include <nlohmann/json.hpp>

#include "psearch/results/formats/json_output.hpp"
#include "psearch/results/statistics/summary.hpp"

namespace psearch::results {
namespace {

using Json = nlohmann::ordered_json;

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
std::string fill(std::string_view html, const Json& data) {
    std::string text;
    for (const char byte : json_line(data)) {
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
Json rows_of(const std::vector<RankStatistics>& ranks) {
    Json rows = Json::array();
    for (const RankStatistics& rank : ranks) {
        const Activity& work = rank.activity;
        rows.push_back({rank.host, work.expanded, work.idle_seconds, work.bytes_sent, rank.peak_resident_bytes});
    }
    return rows;
}

}  // namespace

std::string show_page(const SolutionFrames& solution) {
    Json frames = Json::array();
    for (const Picture& picture : solution.frames) {
        Json& squares = frames.emplace_back(Json::array());
        for (const Square& square : picture) squares.push_back({square.x, square.y, square.colour, square.label});
    }
    return fill(
        show_html,
        {{"title", solution.title}, {"verdict", solution.outcome}, {"moves", solution.moves}, {"frames", frames}});
}

std::string report_page(ResultReader& reader, const std::vector<RankStatistics>& ranks) {
    const BatchSummary summary = summarize(reader);
    Json data{{"title", reader.name()},
              {"timed", summary.timed},
              {"seconds", summary.seconds},
              {"expanded", summary.expanded},
              {"leastCost", summary.least_cost},
              {"mostCost", summary.most_cost},
              {"meanCost", summary.mean_cost},
              {"barWidth", summary.bar_width},
              {"bandsADecade", BatchSummary::bands_a_decade},
              {"leastSeconds", BatchSummary::least_seconds},
              {"bars", Json::array()},
              {"slowest", Json::array()},
              {"ranks", rows_of(ranks)}};
    for (std::size_t i = 0; i < status_names.size(); ++i)
        data["statuses"][std::string(status_names.at(i))] = summary.statuses.at(i);
    for (const BatchSummary::CostBar& bar : summary.bars) {
        data["bars"].push_back({{"count", bar.count}, {"bands", bar.bands}, {"median", bar.median_seconds}});
    }
    for (const SavedResult& result : summary.slowest) {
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

}  // namespace psearch::results
