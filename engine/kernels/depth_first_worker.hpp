// One thread's part in a depth-first iteration. Included by depth_first.hpp.
#pragma once

#include "psearch/algorithms/ida_star.hpp"

namespace psearch {

template <class S, class Heuristic>
class alignas(64) DepthFirst<S, Heuristic>::Diver final : public Worker {
  public:
    explicit Diver(DepthFirst& search)
        : dive(search.resources_.memory), search_(search), scratch_(search.resources_.memory) {}

    /// The last round may have left a dive here, and this round may have no thread for it: any other may adopt it.
    void begin_round() {
        least_cut = infinite;
        diving_ = false;
        search_.diving_.store(0, std::memory_order_relaxed);
        orphan_.store(dive.settle(), std::memory_order_relaxed);
        claimed_ = false;
    }

    std::size_t step() override {
        const std::uint64_t before = counts.expanded;
        const std::uint64_t until = counts.generated + step_children;
        std::size_t turns = 0;
        effort_ = 0;
        for (; counts.generated < until && turns + effort_ < step_children && !search_.round_->halted(); ++turns) {
            if (claimed_ && dive.settle()) {
                expand_block();
            } else if (!find_work()) {
                break;
            }
        }
        if (claimed_ && (search_.round_->hungry() || search_.pool_.asked())) {
            search_.pool_.supply([&](std::vector<Path>& tasks, std::size_t wanted) { dive.donate(tasks, wanted); });
        }
        return std::max<std::size_t>(counts.expanded - before + effort_, turns != 0 ? 1 : 0);
    }

    void rest() override {
        if (std::exchange(diving_, false)) --search_.diving_;
        if (!search_.round_->halted() && !search_.branch_and_bound_) search_.pool_.idle(search_.diving_ == 0);
    }

    void receive(const Letter& letter) override { search_.pool_.receive(letter); }

    Dive<Node> dive;
    Counts counts;
    Cost least_cut = infinite;
    Lookahead lookahead;  // only its counts

  private:
    static constexpr std::size_t step_children = Heuristic::incremental ? 4096 : 512;

    bool find_work() {
        if (!adopt(*this) && !std::any_of(search_.divers_.begin(), search_.divers_.end(),
                                          [&](const auto& other) { return adopt(*other); })) {
            const std::optional<Path> task = search_.pool_.take();
            if (!task) return false;
            descend(*task);
        }
        if (!std::exchange(diving_, true)) ++search_.diving_;
        return true;
    }

    /// Its owner looks at its own dive first, so an adopter may swap the contents while the flag is its.
    bool adopt(Diver& other) {
        if (&other == this) {
            const std::lock_guard held(mutex_);
            claimed_ = true;
            return orphan_.exchange(false, std::memory_order_relaxed);
        }
        if (!other.orphan_.load(std::memory_order_relaxed)) return false;
        const std::lock_guard held(other.mutex_);
        if (!other.orphan_.exchange(false, std::memory_order_relaxed)) return false;
        std::swap(dive, other.dive);
        return true;
    }

    /// Puts the node that a task names at the bottom of the dive, unless it is pruned on the way there.
    void descend(const Path& task) {
        Buffer<Node>& nodes = dive.restart(task).nodes;
        nodes.append(&search_.root_, 1);
        for_each_in<Move>(task, [&](Move wanted) {
            if (nodes.empty()) return;
            const Node parent = nodes[0];
            nodes.clear();
            generate(&parent, 0, 1, nodes, [&](Move move) { return same(move, wanted); });
        });
    }

    /// Blocks grow with the search, so that a small one still finds its solution early in the last iteration. In little
    /// memory they shrink with the depth, so that all frames together take a small part of it.
    std::size_t block_size() const {
        const Resources& resources = search_.resources_;
        const std::size_t room = resources.memory.limit() / (64 * sizeof(Node) * resources.crew.size() * dive.height());
        const std::uint64_t widest = std::min<std::size_t>(room, 512) * (counts.expanded + 1) / (counts.generated + 1);
        const std::uint64_t worthwhile = std::max<std::uint64_t>(counts.expanded / 64, Heuristic::staged ? 16 : 2);
        return std::clamp<std::uint64_t>(std::min(widest, worthwhile), 1, 256);
    }

    void expand_block() {
        const bool deliberate = deliberates(*search_.space_, search_.plan_);
        const std::size_t most = deliberate ? 1 : block_size();
        const std::size_t level = dive.height() - 1;
        Buffer<Node>& children = dive.push().nodes;
        auto& frame = dive.at(level);
        const std::size_t first = frame.next;
        frame.next += std::min(frame.left(), most);

        if (within_perimeter(frame.nodes[first])) return finish_in_perimeter(level, first, frame.next);
        for (std::size_t place = first; place < frame.next; ++place) {
            const Node& node = frame.nodes[place];
            if (search_.heuristic_.value(node.memo) == 0 && search_.space_->is_goal(node.state)) [[unlikely]] {
                search_.found(node.g, dive.path_to(level, place));
            }
        }
        if (deliberate && refuted(frame.nodes[first])) {
            ++counts.expanded;
            return;
        }
        lookahead.count(search_.bound - frame.nodes[first].g, frame.next - first);
        const auto every = [](Move /*move*/) { return true; };
        counts += {frame.next - first, generate(frame.nodes.begin(), first, frame.next, children, every)};
        if (search_.branch_and_bound_) search_.visited_.keep_cheaper(children, scratch_, search_.round_->parallel());
    }

    /// Only the bound is of use here: the space's choice of moves could rely on one that a trail or a task leaves out.
    bool refuted([[maybe_unused]] const Node& node) {
        if constexpr (Deliberate<S>) {
            const Cost allowance = search_.threshold_.load(std::memory_order_relaxed) - node.g;
            if (allowance < 1 || search_.space_->is_goal(node.state)) return false;
            const auto interrupted = [this] {
                return search_.threshold_.load(std::memory_order_relaxed) < search_.bound ||
                       search_.round_->budget().interrupts();
            };
            bool possible = false;
            const Finding finding = search_.space_->deliberate(node.state, {allowance, false, interrupted},
                                                               [&](Move, const State&) { possible = true; });
            effort_ += finding.effort;
            if (possible || finding.next <= allowance) return false;
            least_cut = std::min(least_cut, add_bounds(node.g, finding.next));
            return true;
        }
        return false;
    }

    /// For the children of a block with this node. Costs are units wherever there is a look-ahead, so all share its g.
    Cost threshold_below(const Node& node) const {
        const Cost threshold = search_.threshold_.load(std::memory_order_relaxed);
        if (!search_.lookahead_.covers(search_.bound - node.g)) return threshold;
        return std::max(threshold, search_.reach_.load(std::memory_order_relaxed));
    }

    /// Appends the wanted children that are within the threshold, and gives the number that it looked at.
    template <class Wanted>
    std::size_t generate(const Node* parents, std::size_t first, std::size_t last, Buffer<Node>& children,
                         Wanted wanted) {
        const S& space = *search_.space_;
        const Heuristic heuristic = search_.heuristic_;
        const Cost threshold = threshold_below(parents[first]);
        const bool by_trail = Pruned<S> && !search_.branch_and_bound_;  // a visited table must see every path
        Cost cut = least_cut;
        std::size_t generated = 0;
        {
            typename Buffer<Node>::Writer out(children);
            for (std::size_t place = first; place < last; ++place) {
                const Node& parent = parents[place];
                const auto visit = [&](Move move, const State& next, const typename TrailOf<S>::Type& trail) {
                    if (!wanted(move)) return;
                    Node& child = out.draft();
                    child.state = next;
                    const Cost g = parent.g + cost_of(space, parent.state, move);
                    heuristic.step(parent.memo, parent.state, move, next, child.memo);
                    const Cost f = Heuristic::staged ? 0 : add_bounds(g, heuristic.value(child.memo));
                    child.trail = trail;
                    child.g = static_cast<StoredCost<S>>(g);
                    child.move = move;
                    child.parent = static_cast<std::uint32_t>(place);
                    cut = std::min(cut, f | (-static_cast<Cost>(f <= threshold) & infinite));
                    out.keep(f <= threshold);
                    ++generated;
                };
                if constexpr (Pruned<S>) {
                    if (by_trail) {
                        space.branches(parent.state, parent.trail, visit);
                        continue;
                    }
                }
                space.successors(parent.state, [&](Move move, const State& next) {
                    if (parent.g == 0 || !undoes(space, move, parent.move)) visit(move, next, parent.trail);
                });
            }
        }
        if constexpr (Heuristic::staged) cut = std::min(cut, heuristic.finish(children, threshold));
        least_cut = cut;
        return generated;
    }

    /// With a layer to spare, a miss raises f by two. Where all solutions have one parity, one would waste an
    /// iteration.
    bool within_perimeter(const Node& node) const {
        return search_.perimeter_ != nullptr &&
               search_.threshold_.load(std::memory_order_relaxed) - node.g < search_.perimeter_->radius();
    }

    void finish_in_perimeter(std::size_t level, std::size_t first, std::size_t last) {
        if constexpr (TwoEnded<S>) {
            const auto& perimeter = static_cast<const GoalLayersOf<S>&>(*search_.perimeter_);
            const Buffer<Node>& nodes = dive.at(level).nodes;
            for (std::size_t place = first; place < last; ++place) perimeter.table().prefetch(nodes[place].state);
            for (std::size_t place = first; place < last; ++place) {
                const auto entry = perimeter.table().find(nodes[place].state);
                const Cost f = nodes[place].g + (entry ? entry->cost() : perimeter.radius() + 1);
                if (!entry || f > threshold_below(nodes[place])) {
                    least_cut = std::min(least_cut, f);
                    continue;
                }
                Cost cost = 0;
                Path rest;
                perimeter.look_up(bytes_of(nodes[place].state), {&cost, 1}, {&rest, 1});
                search_.found(f, dive.path_to(level, place) + rest);
            }
        }
    }

    DepthFirst& search_;
    typename Table::Scratch scratch_;
    bool claimed_ = false;  // no other thread can adopt `dive` any more
    bool diving_ = false;
    std::size_t effort_ = 0;  // of deliberation in this step
    std::mutex mutex_;
    std::atomic<bool> orphan_ = false;
};

}  // namespace psearch
