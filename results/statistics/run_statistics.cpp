#include "psearch/results/statistics/run_statistics.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "psearch/domain/text_source.hpp"
#include "psearch/results/files/input.hpp"
#include "psearch/results/formats/json_input.hpp"
#include "psearch/results/formats/json_output.hpp"

namespace psearch::results {
namespace {

using Json = nlohmann::ordered_json;

Json figures_of(const RankStatistics& rank) {
    const Activity& work = rank.activity;
    return {{"threads", rank.threads},
            {"expanded", work.expanded},
            {"generated", work.generated},
            {"expanded_in_proof", work.expanded_in_proof},
            {"stored", work.stored},
            {"bytes_sent", work.bytes_sent},
            {"peak_bytes", rank.peak_resident_bytes},
            {"peak_search_bytes", work.peak_bytes},
            {"idle_seconds", work.idle_seconds},
            {"table_seconds", work.table_seconds}};
}

/// Throws simdjson_error for a member that is missing or of another type.
std::vector<RankStatistics> ranks_in(simdjson::dom::object stats) {
    std::vector<RankStatistics> ranks;
    const simdjson::dom::array list = stats["ranks"];
    for (const simdjson::dom::element figures : list) {
        RankStatistics& rank = ranks.emplace_back();
        rank.host = std::string_view(figures["host"]);
        rank.activity.expanded = figures["expanded"];
        rank.activity.idle_seconds = figures["idle_seconds"];
        rank.activity.bytes_sent = figures["bytes_sent"];
        rank.peak_resident_bytes = figures["peak_bytes"];
    }
    return ranks;
}

}  // namespace

std::string statistics_json(const RunTotals& totals, double seconds, const std::vector<RankStatistics>& ranks) {
    Json stats{{"version", 1}, {"seconds", seconds}};
    for (const auto& [name, count] : totals) stats[std::string(name)] = count;

    Json list = Json::array();
    for (const RankStatistics& rank : ranks) {
        const Json figures = figures_of(rank);
        for (const auto& [name, value] : figures.items()) {
            if (value.is_number_float()) {
                stats[name] = stats.value(name, 0.0) + value.get<double>();
            } else {
                stats[name] = stats.value(name, std::uint64_t{0}) + value.get<std::uint64_t>();
            }
        }
        list.push_back({{"host", rank.host}});
        list.back().update(figures);
    }
    stats["ranks"] = std::move(list);
    return json_line(stats) + "\n";
}

std::vector<RankStatistics> read_rank_statistics(const std::string& path) {
    constexpr std::size_t largest_file = std::size_t{32} << 20U;
    const File file = open_input(path);
    TextSource source(file.descriptor(), file.name());
    std::string text;
    for (std::string_view piece; text.size() < largest_file && !(piece = source.next()).empty();) text += piece;

    simdjson::dom::parser parser;
    try {
        if (const std::optional<simdjson::dom::object> stats = parse_json_object(parser, text)) return ranks_in(*stats);
    } catch (const simdjson::simdjson_error&) {  // the message below says what is expected
    }
    throw UsageError(
        fmt::format("{}: expected the JSON object, with its \"ranks\", that solve --stats writes", source.name()));
}

}  // namespace psearch::results
