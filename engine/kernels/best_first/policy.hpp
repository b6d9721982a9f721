// What a best-first algorithm tells the frontier: how to expand nodes, and which to open with what priority.
// The calls take blocks of up to a thousand nodes, so that they can be virtual at no cost.
#pragma once

#include <span>
#include <stdexcept>

#include "psearch/base/buffer.hpp"
#include "psearch/kernels/best_first/node.hpp"
#include "psearch/kernels/best_first/open_list.hpp"

namespace psearch {

/// What a partial expansion leaves of its node. After an ordinary expansion there is nothing, which is the default.
struct Remainder {
    Cost priority = infinite;  // if it is finite, the block's one node is opened again with it
    Cost tie_break = 0;
    std::size_t extra_expansions = 0;  // what the expansion cost beyond an ordinary one
};

/// Its members are called from many threads at once, each with its own nodes and list.
template <class S, class Memo>
class BestFirstPolicy {
  public:
    using Node = BestFirstNode<S, Memo>;
    using List = OpenList<Node, Weighted<S>>;

    virtual ~BestFirstPolicy() = default;

    /// Fills `children` with those of the parents; see `generate_children`.
    virtual Remainder expand(std::span<const Node> parents, Buffer<Node>& children) = 0;
    /// Pushes those of the nodes that are worth expanding. Their states are new, or are now reached more cheaply.
    /// A node whose g is above `greatest_cost` must never come to be expanded, as its children's g might overflow.
    virtual void open(std::span<Node> nodes, List& list) = 0;
};

struct FrontierOptions {
    enum class BlockSize : std::uint8_t {
        single,   // one node at a time
        growing,  // a 64th of the expansions so far, so that a small search still follows its tie-breaks to the goal
        full,     // for a search that expands whole layers anyway
    };

    BlockSize block_size = BlockSize::growing;
    /// Looks for a node's state in the visited table when the node is expanded, not when it is generated. `open` then
    /// also sees duplicates. Where few paths meet, that halves the table and its cache misses, since about half of the
    /// generated nodes are never expanded.
    bool detects_duplicates_late = false;
};

/// Replaces `children` by those of the parents, leaving out each move that just undoes the last. `successors(parent,
/// visit)` must call `visit(move, next, cost)`. A heuristic that is not incremental is left for `estimate_nodes`, which
/// runs after duplicates have been removed.
template <class S, class Heuristic, class Node, class Successors>
void generate_children(const S& space, const Heuristic heuristic, std::span<const Node> parents, Buffer<Node>& children,
                       Successors successors) {
    children.clear();
    {
        typename Buffer<Node>::Writer out(children);
        for (const Node& parent : parents) {
            if (parent.g > greatest_cost<S>) throw std::logic_error("a node beyond the range of costs was expanded");
            successors(parent, [&](typename S::Move move, const typename S::State& next, Cost cost) {
                Node& child = out.draft();
                child.state = next;
                child.g = static_cast<StoredCost<S>>(parent.g + cost);
                child.link = {parent.state, move};
                if constexpr (Heuristic::incremental) heuristic.step(parent.memo, parent.state, move, next, child.memo);
                out.keep(!undoes(space, move, parent.link.move) | (parent.g == 0));
            });
        }
    }
    if constexpr (Heuristic::staged) heuristic.finish(children, infinite - 1);
}

/// The same for all the space's successors, at their costs.
template <class S, class Heuristic, class Node>
[[gnu::noinline]] void generate_children(const S& space, const Heuristic& heuristic, std::span<const Node> parents,
                                         Buffer<Node>& children) {
    generate_children(space, heuristic, parents, children, [&](const Node& parent, auto&& visit) {
        space.successors(parent.state, [&](typename S::Move move, const typename S::State& next) {
            visit(move, next, cost_of(space, parent.state, move));
        });
    });
}

/// Completes the memos, after which `heuristic.value(node.memo)` is a node's h.
template <class Heuristic, class Node>
void estimate_nodes([[maybe_unused]] const Heuristic heuristic, [[maybe_unused]] std::span<Node> nodes) {
    if constexpr (!Heuristic::incremental) {
        for (Node& node : nodes) node.memo = heuristic.start(node.state);
    }
}

}  // namespace psearch
