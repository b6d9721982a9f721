// One thread's part of a depth-first traversal: a stack, and a deque of the tasks that it has not begun.
//
// The stack is private. Only when another worker or rank needs work does the owner turn half of its shallowest nodes
// into tasks, so a search that nobody steals from pays nothing for stealing.
#pragma once

#include <span>

#include "psearch/kernels/depth_first/stack.hpp"
#include "psearch/kernels/resources.hpp"
#include "psearch/parallel/rank_stealing.hpp"
#include "psearch/parallel/superstep.hpp"
#include "psearch/parallel/task_deque.hpp"

namespace psearch {

template <class S, class Heuristic>
class DepthFirstWorker;

/// What a depth-first algorithm tells the traversal. Called from many threads at once.
template <class S, class Heuristic>
class DepthFirstPolicy {
  public:
    using Node = DepthFirstNode<S, typename Heuristic::Memo>;

    virtual ~DepthFirstPolicy() = default;

    /// Deals with a block of nodes of one depth: tests them for goals, and mostly calls `worker.generate_children`.
    virtual void visit(std::span<const Node> block, DepthFirstWorker<S, Heuristic>& worker) = 0;
    /// The greatest f that the children of this node, and of the others in its block, may have.
    virtual Cost threshold_below(const Node& node) const = 0;
    /// Called while no worker runs, before several do.
    virtual void prepare_for_threads(int threads) = 0;
};

struct TraversalOptions {
    bool prunes_moves = false;   // follows a `Pruned` space's `branches`, in place of its successors
    bool spans_ranks = false;    // otherwise only the ranks that were given tasks work
    bool visits_singly = false;  // blocks of one node
};

/// What the workers of a traversal have in common.
template <class S, class Heuristic>
struct DepthFirstShared {
    Resources resources;
    DepthFirstPolicy<S, Heuristic>& policy;
    const S* space = nullptr;
    Heuristic heuristic{};
    TraversalOptions options{};
    DepthFirstNode<S, typename Heuristic::Memo> root{};
    RankStealing rank_stealing{};
    Superstep* superstep = nullptr;  // while the traversal runs
};

template <class S, class Heuristic>
class alignas(64) DepthFirstWorker final : public SuperstepWorker {
    using State = typename S::State;
    using Move = typename S::Move;
    using Node = DepthFirstNode<S, typename Heuristic::Memo>;

  public:
    DepthFirstWorker(DepthFirstShared<S, Heuristic>& shared, int its_number)
        : number(its_number), stack(shared.resources.memory), shared_(shared) {}

    // For the policy's `visit`.

    /// Calls `found(cost, moves)` for each goal in the block.
    template <class Found>
    void find_goals(std::span<const Node> block, const Found& found) {
        for (const Node& node : block) {
            if (shared_.heuristic.value(node.memo) == 0 && shared_.space->is_goal(node.state)) [[unlikely]] {
                found(node.g, path_to(node));
            }
        }
    }
    /// Pushes the block's children whose f is within the policy's threshold. The policy may remove more of them.
    Buffer<Node>& generate_children(std::span<const Node> block) {
        Buffer<Node>& children = stack.at(level_ + 1).nodes;
        const Node* const frame = stack.at(level_).nodes.begin();
        counts += {block.size(), generate(block, frame, children, [](Move /*move*/) { return true; })};
        return children;
    }
    /// The moves from the start to a node of the block.
    Path path_to(const Node& node) { return stack.path_to(level_, &node - stack.at(level_).nodes.begin()); }
    /// Notes that something was pruned below which no solution costs less than `f`.
    void cut_off(Cost f) { least_cut = std::min(least_cut, f); }
    /// Counts work that the policy has done itself against the budget.
    void charge(std::size_t expansions) { extra_expansions_ += expansions; }

    // For the superstep.

    bool has_work() override { return stack.pop_finished() || !tasks.empty(); }

    std::size_t step() override {
        const NodeCounts before = counts;
        std::size_t blocks = 0;
        extra_expansions_ = 0;
        for (; counts.generated < before.generated + step_size && blocks + extra_expansions_ < step_size &&
               !shared_.superstep->halted();
             ++blocks) {
            if (stack.pop_finished()) {
                visit_block();
            } else if (const std::optional<Path> task = tasks.pop()) {
                begin_task(*task);
            } else {
                break;
            }
        }
        if (shared_.rank_stealing.has_requests())
            shared_.rank_stealing.serve_requests([&] { return split_for_rank(); });
        return std::max<std::size_t>(counts.expanded - before.expanded + extra_expansions_, blocks != 0 ? 1 : 0);
    }

    bool offer_work() override {
        if (tasks.empty()) tasks.push(stack.split_off(1));
        return !tasks.empty();
    }

    std::size_t steal_from(SuperstepWorker& victim) override {
        std::vector<Path> stolen = static_cast<DepthFirstWorker&>(victim).tasks.take_half();
        if (stolen.empty()) return 0;
        tasks.push(std::move(stolen));
        return step();
    }

    void receive(const SearchMessage& message) override { tasks.push(shared_.rank_stealing.receive(message)); }

    // The traversal reads and resets these between supersteps.
    const int number;
    DepthFirstStack<Node> stack;
    NodeCounts counts;
    Cost least_cut = infinite;  // the least f that was above the threshold
    alignas(64) TaskDeque tasks;

  private:
    static constexpr std::size_t step_size = Heuristic::incremental ? 4096 : 512;  // in children

    std::vector<Path> split_for_rank() {
        constexpr std::size_t worth_a_message = 256;  // the shallowest frame alone is often a small part of the stack
        std::vector<Path> half = tasks.take_half();
        return half.empty() ? stack.split_off(worth_a_message) : half;
    }

    /// Replays a task's moves, and puts its node at the bottom of the stack unless it is pruned on the way.
    void begin_task(const Path& task) {
        Buffer<Node>& nodes = stack.restart(task).nodes;
        nodes.append(&shared_.root, 1);
        for_each_in<Move>(task, [&](Move wanted) {
            if (nodes.empty()) return;
            const Node parent = nodes[0];
            nodes.clear();
            generate({&parent, 1}, &parent, nodes, [&](Move move) { return same(move, wanted); });
        });
    }

    /// Blocks grow with the search, so that a small one still finds its solution early in the last iteration. In little
    /// memory they shrink with the depth, so that all frames together take a small part of it.
    std::size_t block_size() const {
        if (shared_.options.visits_singly) return 1;
        const Resources& resources = shared_.resources;
        const std::size_t room =
            resources.memory.limit() / (64 * sizeof(Node) * resources.pool.size() * stack.height());
        const std::uint64_t widest = std::min<std::size_t>(room, 512) * (counts.expanded + 1) / (counts.generated + 1);
        const std::uint64_t worthwhile = std::max<std::uint64_t>(counts.expanded / 64, Heuristic::staged ? 16 : 2);
        return std::clamp<std::uint64_t>(std::min(widest, worthwhile), 1, 256);
    }

    void visit_block() {
        const std::size_t most = block_size();
        level_ = stack.height() - 1;
        stack.push();  // for the children
        auto& frame = stack.at(level_);
        const std::span<const Node> block(&frame.nodes[frame.next], std::min(frame.left(), most));
        frame.next += block.size();
        shared_.policy.visit(block, *this);
    }

    /// The inner loop. Appends the wanted children that are within the threshold, and gives the number generated.
    template <class Wanted>
    std::size_t generate(std::span<const Node> parents, const Node* frame, Buffer<Node>& children, Wanted wanted) {
        const S& space = *shared_.space;
        const Heuristic heuristic = shared_.heuristic;
        const Cost threshold = shared_.policy.threshold_below(parents.front());
        [[maybe_unused]] const bool prunes_moves = shared_.options.prunes_moves;
        Cost cut = least_cut;
        std::size_t generated = 0;
        {
            typename Buffer<Node>::Writer out(children);
            auto place = static_cast<std::uint32_t>(parents.data() - frame);
            for (const Node& parent : parents) {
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
                    child.parent = place;
                    // Whether a child is cut off cannot be predicted, so it takes arithmetic and no branch.
                    cut = std::min(cut, f | (-static_cast<Cost>(f <= threshold) & infinite));
                    out.keep(f <= threshold);
                    ++generated;
                };
                for_each_move(space, parent, prunes_moves, visit);
                ++place;
            }
        }
        if constexpr (Heuristic::staged) cut = std::min(cut, heuristic.finish(children, threshold));
        least_cut = cut;
        return generated;
    }

    template <class Visit>
    [[gnu::always_inline]] static void for_each_move(const S& space, const Node& parent,
                                                     [[maybe_unused]] bool prunes_moves, const Visit& visit) {
        if constexpr (Pruned<S>) {
            if (prunes_moves) return static_cast<void>(space.branches(parent.state, parent.trail, visit));
        }
        space.successors(parent.state, [&](Move move, const State& next) {
            if (parent.g == 0 || !undoes(space, move, parent.move)) visit(move, next, parent.trail);
        });
    }

    DepthFirstShared<S, Heuristic>& shared_;
    std::size_t level_ = 0;             // of the frame whose block is being visited
    std::size_t extra_expansions_ = 0;  // in this step
};

}  // namespace psearch
