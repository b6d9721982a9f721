#include "stats.hpp"

#include <nlohmann/json.hpp>

namespace psearch::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json figures_of(const cluster::RankStats& rank) {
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

}  // namespace

std::string stats_json(const Counts& counts, double seconds, const std::vector<cluster::RankStats>& ranks) {
    Json stats{{"version", 1}, {"seconds", seconds}};
    for (const auto& [name, count] : counts) stats[std::string(name)] = count;

    Json list = Json::array();
    for (const cluster::RankStats& rank : ranks) {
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
    return dump(stats) + "\n";
}

std::string json_string(std::string_view text) { return dump(text); }

}  // namespace psearch::cli
