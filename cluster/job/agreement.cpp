#include "psearch/cluster/job/agreement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "psearch/base/file.hpp"
#include "psearch/base/serialization.hpp"

namespace psearch::cluster {
namespace {

struct RankCommand {
    std::string host;
    std::string domain;
    std::string build;
    std::optional<Cost> max_cost;
    std::string method;
    std::string folder;  // the working one
    NamedWork work;

    static void fields(auto& self, auto& archive) {
        archive(self.host, self.domain, self.build, self.max_cost, self.method, self.folder, self.work);
    }
};

/// Whether `own` too names the `file` of `other`. Hosts need not share a file system, so the working folders count only
/// within one host.
bool names_file(const RankCommand& own, const RankCommand& other, const std::string& file) {
    const auto path = [&](const RankCommand& command, const std::string& name) {
        return (std::filesystem::path(own.host == other.host ? command.folder : "") / name).lexically_normal();
    };
    return std::any_of(own.work.files.begin(), own.work.files.end(),
                       [&](const std::string& name) { return path(own, name) == path(other, file); });
}

// Each of these gives the first difference in words, or nothing.

std::string other_search(const RankCommand& own, const RankCommand& other) {
    if (other.build != own.build) return "another build of the plug-in";
    if (other.domain != own.domain || other.max_cost != own.max_cost) return "other options";
    if (other.method != own.method) return "another --algorithm, --heuristic, --time-limit, --moves or --format";
    return "";
}

std::string other_work(const RankCommand& own, const RankCommand& other) {
    if (other.work.shard != own.work.shard) return "another --shard";
    if (!other.work.only.empty() && other.work.only != own.work.only) return "another --only";
    for (const std::string& file : other.work.files) {
        if (!names_file(own, other, file)) return "another file, " + file;
    }
    return "";
}

}  // namespace

void require_agreement(Job& job, const Puzzle& puzzle, const Settings& settings, const NamedWork& work) {
    std::error_code ignored;
    const RankCommand own{.host = host_name(),
                          .domain = spell(puzzle),
                          .build = puzzle.build,
                          .max_cost = settings.max_cost,
                          .method = fmt::format("{} {} {} {}", name_of(settings.algorithm), settings.heuristic,
                                                settings.time_limit, settings.moves),
                          .folder = std::filesystem::current_path(ignored),
                          .work = work};
    const std::vector<std::string> all = job.rendezvous(serialize(own));
    for (std::size_t rank = 1; rank < all.size(); ++rank) {
        const auto other = deserialize<RankCommand>(all[rank]);
        if (const std::string what = other_search(own, other); !what.empty()) {
            throw UsageError(fmt::format("rank {} on {} has {} than rank 0 on {}", rank, other.host, what, own.host));
        }
        if (const std::string what = other_work(own, other); !what.empty()) {
            throw UsageError(
                fmt::format("rank {} on {} has {}, but the ranks of one MPI job all do the work of rank 0; for tasks "
                            "with work of their own, set PSEARCH_MPI=off",
                            rank, other.host, what));
        }
    }
}

}  // namespace psearch::cluster
