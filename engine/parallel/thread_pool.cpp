#include "psearch/parallel/thread_pool.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <optional>

#include "psearch/parallel/affinity.hpp"

namespace psearch {

struct ThreadPool::Arena {
    explicit Arena(int threads) : arena(threads) {
        // TBB goes by the calling thread's affinity, which a launcher or OMP_PROC_BIND may have narrowed.
        constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;
        if (tbb::global_control::active_value(parallelism) < static_cast<std::size_t>(threads)) {
            allowance.emplace(parallelism, threads);
        }
    }

    std::optional<tbb::global_control> allowance;
    tbb::task_arena arena;
    tbb::task_group spawned;
};

ThreadPool::ThreadPool(int threads)
    : size_(threads), concurrency_(std::max(std::min(threads, static_cast<int>(cores_of(0).size())), 1)) {}
ThreadPool::~ThreadPool() = default;

ThreadPool::Arena& ThreadPool::arena() {
    std::call_once(started_, [&] { arena_ = std::make_unique<Arena>(size_); });
    return *arena_;
}

void ThreadPool::spawn(Function task) {
    arena().arena.execute([&] { arena_->spawned.run(std::move(task)); });
}

void ThreadPool::wait() {
    if (arena_) arena_->arena.execute([&] { arena_->spawned.wait(); });
}

void ThreadPool::fork_join(const std::function<void(const Fork&)>& first) {
    arena().arena.execute([&] {
        tbb::this_task_arena::isolate([&] {
            tbb::task_group group;
            const Fork fork = [&](Function task) { group.run(std::move(task)); };
            group.run_and_wait([&] { first(fork); });
        });
    });
}

}  // namespace psearch
