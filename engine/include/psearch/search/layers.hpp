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

#include "psearch/runtime/round.hpp"
#include "psearch/search/best_first_node.hpp"
#include "psearch/search/open_list.hpp"
#include "psearch/search/visited_table.hpp"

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
    bool expand(Side side, Cost f, Cost good_enough, Budget& budget) {
        require_in_range<S>(f);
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
    /// Where few paths lead to a state, most generated nodes are never met again and never expanded. They then wait
    /// in the open list without an entry in the table.
    static constexpr bool enters_on_expansion = Sparse<S> && Heuristic::incremental;

    class Expander final : public Worker {
      public:
        Expander(Layers& layers, std::size_t number)
            : open{List(layers.resources_.memory), List(layers.resources_.memory)},
              layers_(layers),
              number_(number),
              parents_(layers.resources_.memory),
              children_(layers.resources_.memory),
              scratch_(layers.resources_.memory) {}

        void reset() {
            for (List& list : open) list.clear();
            counts = {};
            if (!layers_.team().alone()) outboxes_.assign(layers_.team().size(), {});
        }

        void add_root(const State& state) {
            children_.resize(1);
            children_[0] = {state, layers_.heuristic_.start(state), 0, {}};
            accept();
        }

        std::size_t step() override {
            std::size_t taken = 0;
            const std::uint64_t until = counts.generated + step_children;
            while (counts.generated < until && taken < step_children && !layers_.round_->halted() && take()) {
                taken += parents_.size();
                if (enters_on_expansion) enter(parents_);
                effort_ = 0;
                generate();
                taken += effort_;
                if (!layers_.team().alone()) post();
                accept();
            }
            return taken;
        }

        void rest() override {
            for (std::size_t rank = 0; rank < outboxes_.size(); ++rank) {
                if (!outboxes_[rank].empty()) flush(rank);
            }
        }

        void receive(const Letter& letter) override {
            children_.clear();
            children_.append(letter.body.data(), letter.body.size() / sizeof(Node));
            accept();
        }

        using List = OpenList<Node, Weighted<S>>;
        std::array<List, 2> open;  // guarded by `mutex_` in a parallel round
        Counts counts;

      private:
        static constexpr std::size_t step_children = 1024;

        bool shared() const { return layers_.round_ != nullptr && layers_.round_->parallel(); }
        std::unique_lock<std::mutex> lock() {
            return shared() ? std::unique_lock(mutex_) : std::unique_lock<std::mutex>();
        }
        void enter(Buffer<Node>& nodes) { layers_.tables_[layers_.side_].keep_cheaper(nodes, scratch_, shared()); }

        /// Blocks grow with the search, so that a small one still dives straight for its goal.
        bool take() {
            const std::uint64_t widest = step_children * (counts.expanded + 1) / (counts.generated + 1);
            const std::uint64_t worthwhile = layers_.aim_ == Aim::goal ? counts.expanded / 64 : widest;
            const std::size_t most = std::clamp<std::uint64_t>(std::min(worthwhile, widest), 1,
                                                               layers_.deliberates_now() ? 1 : step_children);
            parents_.clear();
            const std::size_t workers = layers_.workers_.size();
            for (std::size_t i = 0; i < workers && parents_.empty(); ++i) {
                Expander& victim = i == 0 ? *this : *layers_.workers_[(number_ + i) % workers];
                const auto held = victim.lock();
                victim.open[layers_.side_].take(layers_.f_, most, parents_);
            }
            return !parents_.empty();
        }

        void generate() {
            const S& space = *layers_.space_;
            const Heuristic heuristic = layers_.heuristic_;
            const Aim aim = layers_.aim_;
            children_.clear();
            {
                typename Buffer<Node>::Writer out(children_);
                for (const Node& parent : parents_) {
                    const auto visit = [&](Move move, const State& next) {
                        Node& child = out.draft();
                        const Cost g = parent.g + (aim >= Aim::census ? 1 : cost_of(space, parent.state, move));
                        child.state = next;
                        child.g = static_cast<StoredCost<S>>(g);
                        child.link = {parent.state, move};
                        if (aim == Aim::perimeter) require_undone(space, parent.state, move, next);
                        if constexpr (Weighted<S>) require_in_range<S>(g);
                        if constexpr (Heuristic::incremental) {
                            heuristic.step(parent.memo, parent.state, move, next, child.memo);
                        }
                        out.keep(!undoes(space, move, parent.link.move) | (parent.g == 0));
                    };
                    if (layers_.deliberates_now()) {
                        deliberate(parent, visit);
                    } else {
                        space.successors(parent.state, visit);
                    }
                }
            }
            counts += {parents_.size(), children_.size()};
            if constexpr (Heuristic::staged) heuristic.finish(children_, infinite - 1);
        }

        /// Generates the children that matter in this layer, and keeps the parent for a layer in which others may.
        template <class Visit>
        void deliberate([[maybe_unused]] const Node& parent, [[maybe_unused]] const Visit& visit) {
            if constexpr (Deliberate<S>) {
                const auto interrupted = [this] {
                    return layers_.limit() < layers_.good_enough_ || layers_.round_->budget().interrupts();
                };
                const Finding finding =
                    layers_.space_->deliberate(parent.state, {layers_.f_ - parent.g, true, interrupted}, visit);
                effort_ += finding.effort;
                if (finding.next >= infinite || parent.g + finding.next > layers_.limit()) return;
                const auto held = lock();
                open[from_start].push(parent.g + finding.next, finding.next, parent);
            }
        }

        /// Leaves in `children_` only those that this rank owns.
        void post() {
            const int home = layers_.team().rank();
            const std::size_t full = std::clamp<std::size_t>((std::size_t{4} << 20U) / outboxes_.size(), 512, 32 << 10);
            children_.keep_if([&](const Node& child) {
                const int rank = layers_.owner(child.state);
                if (rank == home) return true;
                outboxes_[rank].append(bytes_of(child));
                if (outboxes_[rank].size() >= full) flush(rank);
                return false;
            });
        }

        void flush(std::size_t rank) {
            layers_.team().send(static_cast<int>(rank), Letter::work, outboxes_[rank]);
            outboxes_[rank].clear();
        }

        void accept() {
            if (!enters_on_expansion) enter(children_);
            if (layers_.aim_ == Aim::goal) return open_towards_goal();
            if (layers_.aim_ == Aim::meeting) look_for_meetings();
            const auto held = lock();
            for (const Node& child : children_) {
                if (child.g <= layers_.plan_.limit) open[layers_.side_].push(child.g, 0, child);
            }
        }

        void open_towards_goal() {
            const Heuristic heuristic = layers_.heuristic_;
            if constexpr (!Heuristic::incremental) {
                for (Node& child : children_) child.memo = heuristic.start(child.state);
            }
            const Cost limit = layers_.limit();
            const Cost weight = layers_.plan_.weight;
            const auto held = lock();
            for (const Node& child : children_) {
                Cost h = heuristic.value(child.memo);
                if (h == 0 && layers_.space_->is_goal(child.state)) {
                    layers_.found(child, child.g);
                    continue;
                }
                // The slow bound is what raised the layer's f, so the quick one would misjudge which node is deepest.
                if (layers_.deliberates_now()) h = std::max(h, layers_.f_ - child.g);
                if (const Cost to_go = std::max(h, 1); child.g + to_go <= limit) {
                    const auto f = std::min<std::int64_t>(child.g + std::int64_t{weight} * to_go, infinite - 1);
                    open[from_start].push(static_cast<Cost>(f), h, child);
                }
            }
        }

        /// Nothing writes to the other side's table during this side's layer.
        void look_for_meetings() {
            const Table& other = layers_.tables_[1 - layers_.side_];
            for (const Node& child : children_) other.prefetch(child.state);
            for (const Node& child : children_) {
                if (const auto entry = other.find(child.state)) layers_.found(child, child.g + entry->cost());
            }
        }

        Layers& layers_;
        std::size_t number_;
        std::mutex mutex_;
        Buffer<Node> parents_;
        Buffer<Node> children_;
        typename Table::Scratch scratch_;
        std::vector<std::string> outboxes_;
        std::size_t effort_ = 0;  // of deliberation on `parents_`
    };

    bool deliberates_now() const { return Deliberate<S> && deliberate_; }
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
