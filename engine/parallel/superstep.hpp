// One stretch of work by all threads of all ranks: a layer of a best-first search, or an iteration of a depth-first
// one. It ends when no work and no letter is left, or when it is halted; either way nothing is then in flight.
#pragma once

#include <atomic>
#include <exception>
#include <mutex>
#include <utility>

#include "psearch/parallel/budget.hpp"
#include "psearch/parallel/communicator.hpp"
#include "psearch/parallel/thread_pool.hpp"

namespace psearch {

/// One thread's part in a round. Work that it makes or receives must be found by its own later steps, unless another
/// worker takes it first: then "all are idle" means "no work is left".
class Worker {
  public:
    virtual ~Worker() = default;

    /// Does some tens of microseconds of work. Gives the expansions that it is worth, or 0 if it found none.
    virtual std::size_t step() = 0;
    /// Hands on all that it holds, before it goes idle.
    virtual void rest() = 0;
    virtual void receive(const Letter& letter) = 0;
};

class Workforce {
  public:
    virtual ~Workforce() = default;

    /// Worker 0 is always there; the others are after `go_parallel`.
    virtual Worker& worker(int number) = 0;
    /// Called on one thread, while none works, before several do.
    virtual void go_parallel() = 0;
};

class Round {
  public:
    /// What the round does is taken off `budget.expansions`.
    Round(Crew& crew, Team& team, Budget& budget) : crew_(crew), team_(team), budget_(budget) {}

    /// False if it was halted, or some rank's budget ran out. What a worker throws comes out here, on every rank.
    bool run(Workforce& workforce);

    void halt() { halted_.store(true, std::memory_order_relaxed); }
    bool halted() const { return halted_.load(std::memory_order_relaxed); }
    const Budget& budget() const { return budget_; }
    /// Whether workers must lock what they share.
    bool parallel() const { return parallel_; }
    /// Whether a thread of this rank is waiting for work.
    bool hungry() const { return waiting_.load(std::memory_order_relaxed) > 0; }

  private:
    bool step(Worker& worker);
    void attend(Worker& worker);
    bool work_until_idle(Worker& worker, bool& waiting);
    void poll(bool working);
    void fail();

    Crew& crew_;
    Team& team_;
    Budget& budget_;
    bool parallel_ = false;
    std::atomic<bool> halted_ = false;
    std::atomic<bool> over_ = false;
    std::atomic<bool> failed_ = false;               // here or on another rank
    std::atomic<bool> all_know_of_failure_ = false;  // a census has carried it
    std::atomic<int> waiting_ = 0;
    std::atomic<int> active_ = 0;
    std::atomic<std::int64_t> expanded_ = 0;
    std::mutex failure_mutex_;
    std::exception_ptr failure_;
};

}  // namespace psearch
