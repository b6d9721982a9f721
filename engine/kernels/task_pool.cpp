#include "psearch/kernels/task_pool.hpp"

#include <algorithm>
#include <utility>

namespace psearch {
namespace {

struct PathHeader {
    std::uint32_t shared;  // bytes in common with the path before
    std::uint32_t own;
};

}  // namespace

void append_paths(std::span<const Path> paths, std::string& bytes) {
    std::string_view last;
    for (const std::string_view path : paths) {
        const auto shared = std::mismatch(path.begin(), path.end(), last.begin(), last.end()).first - path.begin();
        bytes.append(
            bytes_of(PathHeader{static_cast<std::uint32_t>(shared), static_cast<std::uint32_t>(path.size() - shared)}));
        bytes.append(path.substr(shared));
        last = path;
    }
}

std::vector<Path> read_paths(std::string_view bytes) {
    std::vector<Path> paths;
    for (Path path; !bytes.empty(); paths.push_back(path)) {
        const auto header = bytes.size() < sizeof(PathHeader) ? PathHeader{0, 0} : load<PathHeader>(bytes.data());
        if (sizeof header + header.own > bytes.size() || header.shared > path.size()) {
            throw std::runtime_error("a checkpoint is damaged");
        }
        path.resize(header.shared);
        path.append(bytes.substr(sizeof header, header.own));
        bytes.remove_prefix(sizeof header + header.own);
    }
    return paths;
}

void TaskPool::begin_round(Team& team) {
    if (std::exchange(team_, &team) != &team) random_.seed(hash_of(team.rank()));
    thieves_.clear();
    asked_.store(false, std::memory_order_relaxed);
    asking_ = false;
}

std::optional<Path> TaskPool::take() {
    const std::lock_guard held(mutex_);
    if (tasks_.empty()) return std::nullopt;
    Path task = std::move(tasks_.back());
    tasks_.pop_back();
    return task;
}

void TaskPool::supply(const std::function<void(std::vector<Path>&, std::size_t)>& donate) {
    constexpr std::size_t worth_a_letter = 256;  // the shallowest frame alone is often a small part of a dive
    const std::lock_guard held(mutex_);
    while (!thieves_.empty()) {
        // Every other task, since their sizes run in order.
        std::vector<Path> share;
        std::size_t kept = 0;
        for (std::size_t i = 0; i < tasks_.size(); ++i) {
            std::swap(i % 2 == 0 ? share.emplace_back() : tasks_[kept++], tasks_[i]);
        }
        tasks_.resize(kept);
        if (share.empty()) donate(share, worth_a_letter);
        if (share.empty()) break;
        std::string body;
        append_paths(share, body);
        team_->send(thieves_.back(), Letter::work, body);
        thieves_.pop_back();
    }
    if (tasks_.empty()) donate(tasks_, 1);
    asked_.store(!thieves_.empty(), std::memory_order_relaxed);
}

void TaskPool::idle(bool starving) {
    if (team_->alone() || !starving) return;
    const std::lock_guard held(mutex_);
    for (const int thief : std::exchange(thieves_, {})) team_->send(thief, Letter::refusal);
    asked_.store(false, std::memory_order_relaxed);
    if (std::exchange(asking_, true)) return;
    const int others = team_->size() - 1;
    team_->send((team_->rank() + 1 + static_cast<int>(random_() % others)) % team_->size(), Letter::request);
}

void TaskPool::receive(const Letter& letter) {
    const std::lock_guard held(mutex_);
    if (letter.kind == Letter::request) {
        thieves_.push_back(letter.from);
        asked_.store(true, std::memory_order_relaxed);
        return;
    }
    asking_ = false;
    for (Path& task : read_paths(letter.body)) tasks_.push_back(std::move(task));
}

}  // namespace psearch
