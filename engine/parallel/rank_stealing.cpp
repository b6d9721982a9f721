#include "psearch/parallel/rank_stealing.hpp"

#include <utility>

namespace psearch {

void RankStealing::begin_superstep(Communicator& communicator) {
    if (std::exchange(communicator_, &communicator) != &communicator) random_.seed(hash_of(communicator.rank()));
    thieves_.clear();
    has_requests_.store(false, std::memory_order_relaxed);
    awaits_answer_ = false;
}

std::vector<Path> RankStealing::receive(const SearchMessage& message) {
    const std::lock_guard held(mutex_);
    if (message.kind == SearchMessage::steal_request) {
        thieves_.push_back(message.from);
        has_requests_.store(true, std::memory_order_relaxed);
    } else {
        awaits_answer_ = false;
    }
    return read_paths(message.body);
}

void RankStealing::serve_requests(const std::function<std::vector<Path>()>& split) {
    const std::lock_guard held(mutex_);
    for (; !thieves_.empty(); thieves_.pop_back()) {
        const std::vector<Path> tasks = split();
        if (tasks.empty()) break;
        std::string body;
        append_paths(tasks, body);
        communicator_->mailbox().send(thieves_.back(), SearchMessage::work, body);
    }
    has_requests_.store(!thieves_.empty(), std::memory_order_relaxed);
}

void RankStealing::request_work() {
    const std::lock_guard held(mutex_);
    Mailbox& mailbox = communicator_->mailbox();
    for (const int thief : std::exchange(thieves_, {})) mailbox.send(thief, SearchMessage::steal_refusal);
    has_requests_.store(false, std::memory_order_relaxed);
    if (std::exchange(awaits_answer_, true)) return;
    const int ranks = communicator_->size();
    const int victim = (communicator_->rank() + 1 + static_cast<int>(random_() % (ranks - 1))) % ranks;
    mailbox.send(victim, SearchMessage::steal_request);
}

}  // namespace psearch
