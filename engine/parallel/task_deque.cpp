#include "psearch/parallel/task_deque.hpp"

#include <iterator>

namespace psearch {

void TaskDeque::push(std::vector<Path> tasks) {
    const std::lock_guard held(mutex_);
    tasks_.insert(tasks_.end(), std::move_iterator(tasks.begin()), std::move_iterator(tasks.end()));
    empty_.store(tasks_.empty(), std::memory_order_relaxed);
}

std::optional<Path> TaskDeque::pop() {
    if (empty()) return std::nullopt;
    const std::lock_guard held(mutex_);
    if (tasks_.empty()) return std::nullopt;
    Path task = std::move(tasks_.back());
    tasks_.pop_back();
    empty_.store(tasks_.empty(), std::memory_order_relaxed);
    return task;
}

std::vector<Path> TaskDeque::take_half() {
    if (empty()) return {};
    const std::lock_guard held(mutex_);
    std::vector<Path> taken((tasks_.size() + 1) / 2);
    for (std::size_t i = 0; i < tasks_.size(); ++i) (i % 2 == 0 ? taken : tasks_)[i / 2] = std::move(tasks_[i]);
    tasks_.resize(tasks_.size() / 2);
    empty_.store(tasks_.empty(), std::memory_order_relaxed);
    return taken;
}

void TaskDeque::clear() {
    if (empty()) return;
    const std::lock_guard held(mutex_);
    tasks_.clear();
    empty_.store(true, std::memory_order_relaxed);
}

void TaskDeque::copy_to(std::vector<Path>& tasks) const {
    const std::lock_guard held(mutex_);
    tasks.insert(tasks.end(), tasks_.begin(), tasks_.end());
}

}  // namespace psearch
