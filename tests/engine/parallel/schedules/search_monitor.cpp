#include "search_monitor.hpp"

#include <algorithm>

namespace psearch::simulation {

bool SearchMonitor::process(Item item) {
    scheduler().sleep(scheduler().random_duration(scenario_.longest_item));
    scheduler().require(!is_processed_[item], "an item was processed twice");
    is_processed_[item] = true;
    ++processed_by_rank_[scheduler().rank()];
    return std::count(tree().halting.begin(), tree().halting.end(), item) != 0;
}

std::uint64_t SearchMonitor::processed_here() const { return processed_by_rank_[scheduler().rank()]; }

void SearchMonitor::end_superstep(int number, bool complete, Mailbox::WorkCounts messages) {
    const FaultInjector::Shield shield;
    if (number == std::ssize(ends_)) ends_.push_back({.complete = complete});
    SuperstepEnd& end = ends_[number];
    scheduler().require(complete == end.complete, "the ranks disagree on whether a superstep was complete");

    end.sent += messages.sent;
    end.received += messages.received;
    if (++end.ranks == scenario_.ranks()) {
        scheduler().require(end.sent == end.received, "work was in flight at the end of a superstep");
    }

    if (complete) {
        scheduler().require(std::count(is_processed_.begin(), is_processed_.end(), false) == 0,
                            "a superstep was complete before all items were processed");
    } else {
        scheduler().require(number < scenario_.limited_supersteps + std::ssize(tree().halting),
                            "a superstep was halted without cause");
    }
}

}  // namespace psearch::simulation
