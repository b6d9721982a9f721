#include "psearch/solver/batch/perimeter_lookup.hpp"

namespace psearch {

Cost PerimeterLookup::settle_front(Chunk& chunk, Results& results, WorkMeter& meter) {
    const Cost max_cost = context_.method.max_cost;
    for (; chunk.size() != 0; chunk.pop_front()) {
        if (next_ == costs_.size() && !look_up_group(chunk)) break;
        const std::size_t place = next_++;
        const Cost cost = costs_[place];
        if (cost == infinite && radius_ < max_cost) return radius_ + 1;

        names_.clear();
        if (cost <= max_cost && context_.settings.moves) {
            stage_.pose(chunk.batch->instances[chunk.begin]).name(paths_[place], names_);
        }
        results.add({.index = chunk.first_index,
                     .seconds = seconds_each_,
                     .cost = std::min(cost, max_cost + 1),
                     .status = cost <= max_cost ? Status::solved : Status::over_limit,
                     .algorithm = Algorithm::bidirectional},  // the search from the goal has met the start
                    names_);
        ++meter.record_for(manager_).finished;
    }
    return 0;
}

/// Looks up the chunk's first instances, as far as they share a space. False if that has no perimeter.
bool PerimeterLookup::look_up_group(const Chunk& chunk) try {
    constexpr std::size_t group_size = 256;
    if (!context_.method.buys_perimeter) return false;
    const Problem* problem = &stage_.pose(chunk.batch->instances[chunk.begin]);
    manager_ = stage_.manager();
    if (manager_ == nullptr) stage_.release();  // a space of its own may be large, and its search poses it again
    if (manager_ == nullptr || !manager_->heuristics().perimeter) return false;

    const Clock::time_point start = Clock::now();
    const std::size_t width = problem->start.size();
    const std::size_t most = std::min(group_size, chunk.size());
    starts_.resize(most * width);
    std::size_t count = 0;
    while (stage_.manager() == manager_) {
        std::memcpy(&starts_[count * width], problem->start.data(), width);
        if (++count == most) break;
        problem = &stage_.pose(chunk.batch->instances[chunk.begin + count]);
    }
    costs_.resize(count);
    paths_.resize(context_.settings.moves ? group_size : 0);
    const Perimeter& perimeter = *manager_->heuristics().perimeter;
    perimeter.look_up(starts_, costs_, paths_);
    next_ = 0;
    radius_ = perimeter.radius();
    seconds_each_ = static_cast<float>(seconds_since(start) / static_cast<double>(count));
    return true;
} catch (const std::bad_alloc&) {
    reset();
    return false;  // the instance's own search reports it
}

}  // namespace psearch
