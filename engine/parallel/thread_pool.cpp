#include "psearch/parallel/thread_pool.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <optional>

namespace psearch {

struct Crew::Arena {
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

Crew::Crew(int threads) : size_(threads) {}
Crew::~Crew() = default;

Crew::Arena& Crew::arena() {
    std::call_once(started_, [&] { arena_ = std::make_unique<Arena>(size_); });
    return *arena_;
}

void Crew::spawn(std::function<void()> task) {
    arena().arena.execute([&] { arena_->spawned.run(std::move(task)); });
}

void Crew::wait() {
    if (arena_) arena_->arena.execute([&] { arena_->spawned.wait(); });
}

void Crew::share(const std::function<void()>& work) {
    arena().arena.execute([&] {
        tbb::this_task_arena::isolate([&] {
            tbb::task_group helpers;
            for (int i = 1; i < size_; ++i) helpers.run([&] { work(); });
            work();
            helpers.wait();
        });
    });
}

}  // namespace psearch
