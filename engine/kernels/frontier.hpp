// The best-first loop, on threads and ranks: it expands one layer, the open nodes whose f is at most a given value.
// `bfs`, `astar`, `bidirectional`, `explore` and the goal perimeter differ only in how they string layers together.
//
// Each state belongs to one rank. Each thread has its own open lists, takes blocks of nodes from them, deepest first,
// and steals from the others' when they are empty. A child whose f is within the layer's joins it, and a cheaper path
// reopens a state, so the heuristic need not be consistent.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "psearch/kernels/best_first_node.hpp"
#include "psearch/kernels/open_list.hpp"
#include "psearch/kernels/visited_table.hpp"
#include "psearch/parallel/superstep.hpp"

namespace psearch {

enum Side : std::uint8_t { from_start, from_goal };

enum class Aim : std::uint8_t {
    goal,       // f = g + h, until a goal is generated
    meeting,    // f = g, until a state is known to the other side
    census,     // f = the number of moves, to no end
    perimeter,  // the same, and each move is replayed backwards: so all paths to the root have been
};

/// The state of all ranks between layers.
struct Survey {
    std::array<Cost, 2> least_f{infinite, infinite};
    std::array<std::uint64_t, 2> open{};
    Cost best = infinite;  // the cheapest solution known
    int finder = 0;        // the rank that has it
};

template <class S, class Heuristic>
class Layers final : Workforce {
  public:
    using State = typename S::State;
    using Move = typename S::Move;
    using Node = BestFirstNode<S, typename Heuristic::Memo>;
    using Table = VisitedTable<State, VisitedEntry<S>>;

    explicit Layers(Resources resources)
        : resources_(resources),
          tables_{Table(resources.memory, resources.crew.size()), Table(resources.memory, resources.crew.size())} {
        workers_.push_back(std::make_unique<Expander>(*this, 0));
    }

    /// Nodes with an f above the plan's limit are not opened.
    void reset(const S& space, const Heuristic& heuristic, Aim aim, const Plan& plan) {
        space_ = &space;
        heuristic_ = heuristic;
        aim_ = aim;
        plan_ = plan;
        deliberate_ = deliberates(space, plan);
        f_ = 0;
        best_.store(infinite, std::memory_order_relaxed);
        for (Table& table : tables_) table.clear();
        for (const auto& worker : workers_) worker->reset();
    }

    void add_root(Side side, const State& state) {
        side_ = side;
        if (owner(state) == team().rank()) workers_[0]->add_root(state);
    }

    /// False if it was cut short: by the budget, or by a solution that costs `good_enough` or less.
    /// `f` must be at most `greatest_cost`.
    bool expand(Side side, Cost f, Cost good_enough, Budget& budget) {
        side_ = side;
        f_ = f;
        good_enough_ = good_enough;
        Round round(resources_.crew, team(), budget);
        round_ = &round;
        const std::unique_ptr<Round*, void (*)(Round**)> forget(&round_, [](Round** place) { *place = nullptr; });
        return round.run(*this);
    }

    Survey survey() {
        Survey mine{.best = best_.load(std::memory_order_relaxed), .finder = team().rank()};
        for (const auto& worker : workers_) {
            for (const Side side : {from_start, from_goal}) {
                mine.least_f[side] = std::min(mine.least_f[side], worker->open[side].least_f());
                mine.open[side] += worker->open[side].size();
            }
        }
        return team().combine(mine, [](Survey a, const Survey& b) {
            for (const Side side : {from_start, from_goal}) {
                a.least_f[side] = std::min(a.least_f[side], b.least_f[side]);
                a.open[side] += b.open[side];
            }
            std::tie(a.best, a.finder) = std::min(std::pair(a.best, a.finder), std::pair(b.best, b.finder));
            return a;
        });
    }

    Counts counts() const {
        Counts sum;
        for (const auto& worker : workers_) sum += worker->counts;
        return sum;
    }

    const S& space() const { return *space_; }
    Team& team() const { return *plan_.team; }
    Table& table(Side side) { return tables_[side]; }
    const Table& table(Side side) const { return tables_[side]; }
    int owner(const State& state) const { return team().alone() ? 0 : owner_of(*space_, state, team().size()); }
    /// On the survey's finder: the goal that was generated, or the state where the sides met.
    const Node& best_node() const { return best_node_; }

  private:
    class Expander;

    bool deliberates_now() const { return Deliberate<S> && deliberate_; }
    /// Where few paths lead to a state, most generated nodes are never met again and never expanded. They then wait
    /// in the open list without an entry in the table. Not so where nodes are expanded in parts: a node that came back
    /// for its next part would be dropped as a duplicate of itself.
    bool enters_on_expansion() const { return Sparse<S> && Heuristic::incremental && !deliberates_now(); }
    /// The greatest cost of a solution still worth finding.
    Cost limit() const { return std::min(plan_.limit, best_.load(std::memory_order_relaxed) - 1); }

    Worker& worker(int number) override { return *workers_[number]; }

    void go_parallel() override {
        tables_[side_].split();
        while (std::ssize(workers_) < resources_.crew.size()) {
            workers_.push_back(std::make_unique<Expander>(*this, workers_.size()));
            workers_.back()->reset();
        }
    }

    void found(const Node& node, Cost cost) {
        const std::lock_guard held(best_mutex_);
        if (cost >= best_.load(std::memory_order_relaxed) || cost > plan_.limit) return;
        best_.store(cost, std::memory_order_relaxed);
        best_node_ = node;
        if (round_ != nullptr && cost <= good_enough_) round_->halt();
    }

    Resources resources_;
    std::array<Table, 2> tables_;
    std::vector<std::unique_ptr<Expander>> workers_;

    const S* space_ = nullptr;
    Heuristic heuristic_;
    Aim aim_ = Aim::goal;
    Plan plan_;
    bool deliberate_ = false;

    Round* round_ = nullptr;
    Side side_ = from_start;
    Cost f_ = 0;
    Cost good_enough_ = 0;

    std::mutex best_mutex_;
    std::atomic<Cost> best_ = infinite;
    Node best_node_{};
};

}  // namespace psearch

#include "psearch/kernels/best_first_worker.hpp"
