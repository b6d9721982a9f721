#include "psearch/solver/saved_search.hpp"

#include "psearch/kernels/task_pool.hpp"
#include "psearch/solver/solver.hpp"

namespace psearch {
namespace {

/// The tasks follow it. They hold a domain's moves as bytes, so a built-in domain that changes those changes `version`.
struct Header {
    std::uint32_t version = 1;
    float seconds = 0;
    Counts counts;
    std::uint32_t mid_iteration = 0;
    Cost pruned_threshold = 0;
    Cost bound = 0;
    Cost least_cut = infinite;
};

}  // namespace

std::string_view progress_in(std::string_view checkpoint) {
    return checkpoint.substr(std::min(checkpoint.size(), offsetof(Header, mid_iteration)));
}

std::string SavedSearch::gather(Team& team) const {
    std::string mine(bytes_of(Header{.seconds = static_cast<float>(seconds),
                                     .counts = counts,
                                     .mid_iteration = checkpoint.mid_iteration,
                                     .pruned_threshold = checkpoint.pruned_threshold,
                                     .bound = checkpoint.bound,
                                     .least_cut = checkpoint.least_cut}));
    append_paths(checkpoint.tasks, mine);
    const auto merge = [](std::string& into, const std::string& other) {
        auto both = load<Header>(into.data());
        const auto theirs = load<Header>(other.data());
        both.least_cut = std::min(both.least_cut, theirs.least_cut);
        both.counts += theirs.counts;
        into.replace(0, sizeof both, bytes_of(both)).append(other, sizeof both);
    };
    return team.reduce(std::move(mine), merge, true);
}

SavedSearch SavedSearch::read(std::string_view bytes) {
    if (bytes.size() < sizeof(Header)) return {};
    const auto header = load<Header>(bytes.data());
    if (header.version != Header().version) return {};
    return {{header.bound, header.mid_iteration != 0, header.least_cut, read_paths(bytes.substr(sizeof header)),
             header.pruned_threshold},
            header.counts,
            header.seconds};
}

}  // namespace psearch
