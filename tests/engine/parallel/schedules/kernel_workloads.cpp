// The engine's frontier and traversal, with the item tree as their state space and policies that prune nothing.
#include "psearch/kernels/best_first/frontier.hpp"
#include "psearch/kernels/depth_first/traversal.hpp"
#include "workload.hpp"

namespace psearch::simulation {
namespace {

struct TreeSpace {
    using State = Item;
    using Move = Item;  // to that child

    const ItemTree* tree = nullptr;

    template <class Visit>
    void successors(Item item, Visit&& visit) const {
        for (const Item child : tree->children[item]) visit(child, child);
    }
};

struct ZeroHeuristic {
    using Memo = std::uint16_t;
    static constexpr bool incremental = false;
    static constexpr bool staged = false;

    static Memo start(Item /*item*/) { return 0; }
    static void step(Memo /*memo*/, Item /*from*/, Item /*move*/, Item /*to*/, Memo& child) { child = 0; }
    static Cost value(Memo memo) { return memo; }
};

/// All items have priority 0, so the search is one layer.
class FrontierWorkload final : public Workload, BestFirstPolicy<TreeSpace, ZeroHeuristic::Memo> {
  public:
    explicit FrontierWorkload(Resources resources) : frontier_(resources, *this) {}

    void begin_search(SearchMonitor& monitor) override {
        monitor_ = &monitor;
        space_.tree = &monitor.tree();
        frontier_.reset(space_, 0, 0, {});
    }
    bool run_superstep(Budget& budget) override { return frontier_.expand_layer(0, budget); }

  private:
    Remainder expand(std::span<const Node> parents, Buffer<Node>& children) override {
        fault_point(Site::step);
        for (const Node& parent : parents) {
            if (monitor_->process(parent.state)) frontier_.halt();
        }
        // Each child twice, for the visited table to remove one.
        for (int copy = 0; copy < 2; ++copy) generate_children(space_, ZeroHeuristic(), parents, children);
        return {};
    }

    void open(std::span<Node> nodes, List& list) override {
        fault_point(Site::receive);
        for (const Node& node : nodes) list.push(0, node.g, node);
    }

    TreeSpace space_;
    SearchMonitor* monitor_ = nullptr;
    Frontier<TreeSpace, ZeroHeuristic::Memo> frontier_;
};

class TraversalWorkload final : public Workload, DepthFirstPolicy<TreeSpace, ZeroHeuristic> {
  public:
    explicit TraversalWorkload(Resources resources) : traversal_(resources, *this) {}

    void begin_search(SearchMonitor& monitor) override {
        monitor_ = &monitor;
        space_.tree = &monitor.tree();
        traversal_.reset(space_, 0, {}, {.spans_ranks = true});
        traversal_.begin();
    }
    bool run_superstep(Budget& budget) override { return traversal_.run(budget, incumbent_).complete; }

  private:
    void visit(std::span<const Node> block, DepthFirstWorker<TreeSpace, ZeroHeuristic>& worker) override {
        fault_point(Site::step);
        for (const Node& node : block) {
            if (monitor_->process(node.state)) traversal_.halt();
        }
        worker.generate_children(block);
        worker.charge(1000);  // ends the step; otherwise the first would cover the whole tree, and nothing be stolen
    }
    Cost threshold_below(const Node& /*node*/) const override { return most_moves; }
    void prepare_for_threads(int /*threads*/) override { fault_point(Site::prepare_for_threads); }

    TreeSpace space_;
    SearchMonitor* monitor_ = nullptr;
    Incumbent<Path> incumbent_;
    Traversal<TreeSpace, ZeroHeuristic> traversal_;
};

}  // namespace

std::unique_ptr<Workload> make_frontier_workload(Resources resources) {
    return std::make_unique<FrontierWorkload>(resources);
}

std::unique_ptr<Workload> make_traversal_workload(Resources resources) {
    return std::make_unique<TraversalWorkload>(resources);
}

}  // namespace psearch::simulation
