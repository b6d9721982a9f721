// Runs the threads of all ranks as fibers, in virtual time and in an order that a seed decides.
//
// At each *scheduling point* the running thread loses a random amount of time, and the thread that is furthest behind
// runs next. Locks, pauses and the clock are such points (see interposition.cpp); atomic operations are not.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <list>
#include <vector>

#include "fiber.hpp"
#include "psearch/domain/random.hpp"

namespace psearch::simulation {

using Duration = std::chrono::nanoseconds;
using namespace std::chrono_literals;

class Scheduler {
  public:
    struct Timing {
        Duration longest_tick = 1us;   // what the slowest thread loses at an ordinary point
        int points_per_stall = 1000;   // on average
        Duration longest_stall = 1ms;  // as when the host gives the core to another program
    };

    Scheduler(std::uint64_t seed, Timing timing);

    /// The scheduler of the calling thread, or null if that is not a simulated one.
    static Scheduler* current() { return current_; }

    void spawn(int rank, Duration delay, std::function<void()> body);
    /// Runs until all threads have ended, and gives null; or else says what went wrong.
    const char* run();

    Random& random() { return random_; }
    Duration random_duration(Duration longest) { return Duration(random_.below(longest.count() + 1)); }
    Duration now() const { return now_; }
    std::uint64_t points() const { return points_; }

    // For the running thread.

    int rank() const { return running_->rank; }
    void point() { sleep({}); }
    void sleep(Duration duration);
    /// Blocks until another thread calls `notify` with the same address.
    void wait(const void* address);
    void notify(const void* address);
    /// Ends the simulation, unless the condition holds.
    void require(bool condition, const char* violation);

  private:
    struct Thread {
        Thread(int its_rank, Duration tick, std::function<void()> body)
            : rank(its_rank), longest_tick(tick), fiber(std::move(body)) {}

        int rank;
        Duration longest_tick;
        Duration due{};
        const void* awaited = nullptr;
        Fiber fiber;
    };

    static bool is_later(const Thread* a, const Thread* b) { return a->due > b->due; }
    void make_ready(Thread& thread, Duration due);

    static inline Scheduler* current_ = nullptr;

    Random random_;
    Timing timing_;
    Duration now_{};
    std::uint64_t points_ = 0;
    const char* violation_ = nullptr;
    std::list<Thread> threads_;
    Thread* running_ = nullptr;
    std::vector<Thread*> ready_;  // a heap, with the earliest on top
    std::vector<Thread*> blocked_;
};

/// For simulated threads only.
inline Scheduler& scheduler() { return *Scheduler::current(); }

}  // namespace psearch::simulation
