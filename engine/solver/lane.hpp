// One thread's way through a batch. It takes instances in chunks while they are quick, and pursues one that is not in
// slices of time, during which threads that have run out of instances join it.
#pragma once

#include <functional>

#include "psearch/solver/agenda.hpp"

namespace psearch {

/// What a rank's lanes share.
struct Floor {
    Floor(const Puzzle& puzzle, Settings settings) : workshop(puzzle, std::move(settings)) {}

    Alarm alarm() const { return {workshop.settings.stop, &pause}; }
    void add(const Activity& more);

    Workshop workshop;
    Agenda agenda;
    std::atomic<std::uint64_t> foreseen = 0;
    std::atomic<bool> pause = false;      // every lane must end soon: for a purchase, a failure or an interrupt
    std::atomic<bool> exclusive = false;  // one attempt has the memory to itself
    std::atomic<std::uint64_t> running = 0;
    std::atomic<int> pursuits = 0;

    mutable std::mutex mutex;
    Activity activity;
};

class Lane {
  public:
    /// `recruit` is called now and then, to start more lanes if there is work for them.
    Lane(Floor& floor, Listener& listener, std::function<void()> recruit);

    /// Until there is no work, or the floor's alarm is raised.
    void run();

  private:
    std::optional<Pursuit> skim(Chunk chunk);
    std::size_t look_up(const Chunk& chunk);
    bool settled_by_perimeter(const Chunk& chunk, std::size_t place);
    void pursue(Pursuit pursuit);
    void account(Attempt& attempt, double threads = 1);
    void turn_to(Stock* stock);
    void report();

    Floor& floor_;
    Workshop& workshop_;
    Listener& listener_;
    std::function<void()> recruit_;
    std::unique_ptr<Attempt> attempt_;
    std::size_t grain_ = 1;

    // Not yet reported.
    Results results_;
    Activity activity_;
    Ledger ledger_;
    Stock* stock_ = nullptr;  // that the ledger is for

    // The perimeter's answers for the next instances.
    std::string starts_;
    std::vector<Cost> costs_;
    std::vector<Path> paths_;
    Cost radius_ = -1;
    float seconds_each_ = 0;
    std::string names_;
};

/// The seconds between a long search's checkpoints, given what the last one took.
inline double checkpoint_interval(double cost) { return std::max(1.0, 50 * cost); }

}  // namespace psearch
