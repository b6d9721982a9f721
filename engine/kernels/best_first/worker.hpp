// One thread's part of a frontier. It takes a block of nodes from its open list, has the policy expand them, sends the
// children to the ranks that own them, removes duplicates from its own, and has the policy open the rest.
#pragma once

#include <algorithm>
#include <atomic>
#include <mutex>
#include <vector>

#include "psearch/kernels/best_first/policy.hpp"
#include "psearch/kernels/resources.hpp"
#include "psearch/kernels/visited_table.hpp"
#include "psearch/parallel/superstep.hpp"

namespace psearch {

/// What the workers of a frontier have in common.
template <class S, class Memo>
struct BestFirstShared {
    using Visited = VisitedTable<typename S::State, VisitedEntry<S>>;

    BestFirstShared(Resources its_resources, BestFirstPolicy<S, Memo>& its_policy)
        : resources(its_resources), policy(its_policy), visited(resources.memory, resources.pool.concurrency()) {}

    Resources resources;
    BestFirstPolicy<S, Memo>& policy;
    Visited visited;
    const S* space = nullptr;
    FrontierOptions options;
    Cost layer = 0;                  // the greatest priority that is being expanded
    Superstep* superstep = nullptr;  // while a layer is expanded
};

template <class S, class Memo>
class alignas(64) BestFirstWorker final : public SuperstepWorker {
    using Node = BestFirstNode<S, Memo>;
    using List = typename BestFirstPolicy<S, Memo>::List;

  public:
    explicit BestFirstWorker(BestFirstShared<S, Memo>& shared)
        : shared_(shared),
          communicator_(shared.resources.communicator),
          parents_(shared.resources.memory),
          children_(shared.resources.memory),
          owners_(shared.resources.memory),
          scratch_(shared.resources.memory),
          open_(shared.resources.memory) {
        if (communicator_.alone()) return;
        for (int rank = 0; rank < communicator_.size(); ++rank) outboxes_.emplace_back(shared.resources.memory);
    }

    // Between supersteps.
    void reset() {
        change_open_list([](List& list) { list.clear(); });
        for (Buffer<Node>& outbox : outboxes_) outbox.clear();
        counts_ = {};
    }
    void add_root(const Node& root) {
        children_.clear();
        children_.append(&root, 1);
        open_children();
    }
    const List& open_list() const { return open_; }
    NodeCounts counts() const { return counts_; }

    bool has_work() override { return least_priority_.load(std::memory_order_relaxed) <= shared_.layer; }
    bool offer_work() override { return has_work(); }

    std::size_t step() override {
        const std::uint64_t until = counts_.generated + step_size;
        std::size_t expansions = 0;
        while (counts_.generated < until && expansions < step_size && !shared_.superstep->halted() &&
               take_block(*this)) {
            expansions += expand_block();
        }
        return expansions;
    }

    std::size_t steal_from(SuperstepWorker& victim) override {
        return take_block(static_cast<BestFirstWorker&>(victim)) ? expand_block() : 0;
    }

    void receive(const SearchMessage& message) override {
        children_.clear();
        children_.append(message.body.data(), message.body.size() / sizeof(Node));
        open_children();
    }

    void flush() override {
        for (int rank = 0; rank < std::ssize(outboxes_); ++rank) {
            if (!outboxes_[rank].empty()) send_outbox(rank);
        }
    }

  private:
    static constexpr std::size_t step_size = 1024;  // in children

    bool is_parallel() const { return shared_.superstep != nullptr && shared_.superstep->parallel(); }

    template <class Change>
    void change_open_list(Change&& change) {
        const std::unique_lock held = is_parallel() ? std::unique_lock(mutex_) : std::unique_lock<std::mutex>();
        change(open_);
        least_priority_.store(open_.least_priority(), std::memory_order_relaxed);
    }

    std::size_t block_size() const {
        using enum FrontierOptions::BlockSize;
        if (shared_.options.block_size == single) return 1;
        const std::uint64_t fills_a_step = step_size * (counts_.expanded + 1) / (counts_.generated + 1);
        const std::uint64_t most = shared_.options.block_size == growing ? counts_.expanded / 64 : step_size;
        return std::clamp<std::uint64_t>(std::min(most, fills_a_step), 1, step_size);
    }

    /// Fills `parents_` from a worker's open list, and says whether there were any nodes in the layer.
    bool take_block(BestFirstWorker& from) {
        if (!from.has_work()) return false;
        parents_.clear();
        from.change_open_list([&](List& list) { list.take(shared_.layer, block_size(), parents_); });
        return !parents_.empty();
    }

    /// Gives the number of expansions to charge to the budget.
    std::size_t expand_block() {
        const std::size_t taken = parents_.size();
        if (shared_.options.detects_duplicates_late) remove_duplicates(parents_);
        const auto remainder = shared_.policy.expand({parents_.begin(), parents_.size()}, children_);
        if (remainder.priority < infinite) {
            change_open_list([&](List& list) { list.push(remainder.priority, remainder.tie_break, parents_[0]); });
        }
        counts_ += {parents_.size(), children_.size()};
        if (!communicator_.alone()) distribute_children();
        open_children();
        return taken + remainder.extra_expansions;
    }

    void remove_duplicates(Buffer<Node>& nodes) { shared_.visited.keep_cheaper(nodes, scratch_, is_parallel()); }

    void open_children() {
        if (!shared_.options.detects_duplicates_late) remove_duplicates(children_);
        change_open_list([&](List& list) { shared_.policy.open({children_.begin(), children_.size()}, list); });
    }

    /// Leaves in `children_` only those that this rank owns.
    void distribute_children() {
        const int home = communicator_.rank();
        const int ranks = communicator_.size();
        const std::size_t message_bytes = std::clamp<std::size_t>((std::size_t{2} << 20U) / ranks, 512, 32 << 10);
        const std::size_t full = message_bytes / sizeof(Node);
        // The owners have a loop of their own, in which no store can make the compiler load the space again.
        const S& space = *shared_.space;
        owners_.resize(children_.size());
        std::transform(children_.begin(), children_.end(), owners_.begin(),
                       [&](const Node& child) { return owner_of(space, child.state, ranks); });
        // This rank's own go to an outbox too, which spares a branch that cannot be predicted.
        Buffer<Node>* const outboxes = outboxes_.data();
        const std::size_t* owner = owners_.begin();
        for (const Node& child : children_) {
            const auto rank = static_cast<int>(*owner++);
            outboxes[rank].push_back(child);
            if (outboxes[rank].size() >= full && rank != home) [[unlikely]] {
                send_outbox(rank);
            }
        }
        std::swap(children_, outboxes_[home]);
        outboxes_[home].clear();
    }

    [[gnu::noinline]] void send_outbox(int rank) {
        Buffer<Node>& outbox = outboxes_[rank];
        communicator_.mailbox().send(rank, SearchMessage::work, bytes_of(outbox.begin(), outbox.size()));
        outbox.clear();
    }

    BestFirstShared<S, Memo>& shared_;
    Communicator& communicator_;
    Buffer<Node> parents_;
    Buffer<Node> children_;
    Buffer<std::size_t> owners_;  // of the children
    typename BestFirstShared<S, Memo>::Visited::Scratch scratch_;
    std::vector<Buffer<Node>> outboxes_;  // by rank
    NodeCounts counts_;

    // What thieves use.
    alignas(64) std::atomic<Cost> least_priority_ = infinite;  // of `open_`, so that they can look without the lock
    std::mutex mutex_;
    List open_;
};

}  // namespace psearch
