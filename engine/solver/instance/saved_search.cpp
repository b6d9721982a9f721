#include "psearch/solver/instance/saved_search.hpp"

#include "psearch/solver/solver.hpp"

namespace psearch {
namespace {

/// The tasks follow it. They hold a domain's moves as bytes, so a built-in domain that changes those changes `version`.
struct CheckpointHeader {
    std::uint32_t version = 1;
    float seconds = 0;
    NodeCounts counts;
    std::uint32_t mid_iteration = 0;
    Cost dfbnb_threshold = 0;
    Cost lower_bound = 0;
    Cost least_cut = infinite;
};

}  // namespace

std::string_view progress_in(std::string_view checkpoint) {
    return checkpoint.substr(std::min(checkpoint.size(), offsetof(CheckpointHeader, mid_iteration)));
}

std::string SavedSearch::gather(Communicator& communicator) const {
    std::string mine(bytes_of(CheckpointHeader{.seconds = static_cast<float>(seconds),
                                               .counts = counts,
                                               .mid_iteration = resume_point.mid_iteration,
                                               .dfbnb_threshold = resume_point.dfbnb_threshold,
                                               .lower_bound = resume_point.lower_bound,
                                               .least_cut = resume_point.least_cut}));
    append_paths(resume_point.tasks, mine);
    const auto merge = [](std::string& into, const std::string& other) {
        auto both = load<CheckpointHeader>(into.data());
        const auto theirs = load<CheckpointHeader>(other.data());
        both.least_cut = std::min(both.least_cut, theirs.least_cut);
        both.counts += theirs.counts;
        into.replace(0, sizeof both, bytes_of(both)).append(other, sizeof both);
    };
    return communicator.reduce(std::move(mine), merge, TreeReduction::Recipients::root);
}

SavedSearch SavedSearch::scatter(std::string_view bytes, Communicator& communicator) {
    const bool is_root = communicator.rank() == 0;
    std::string header_of_root;
    if (!communicator.alone()) {
        header_of_root = communicator.broadcast(std::string(is_root ? bytes.substr(0, sizeof(CheckpointHeader)) : ""));
        if (!is_root) bytes = header_of_root;
    }
    if (bytes.size() < sizeof(CheckpointHeader)) return {};
    const auto header = load<CheckpointHeader>(bytes.data());
    if (header.version != CheckpointHeader().version) return {};
    return {{header.lower_bound, header.mid_iteration != 0, header.least_cut, read_paths(bytes.substr(sizeof header)),
             header.dfbnb_threshold},
            is_root ? header.counts : NodeCounts(),
            header.seconds};
}

}  // namespace psearch
