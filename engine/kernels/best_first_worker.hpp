// One thread's part in a layer of a best-first search. Included by layers.hpp.
#pragma once

#include "psearch/kernels/frontier.hpp"

namespace psearch {

template <class S, class Heuristic>
class alignas(64) Layers<S, Heuristic>::Expander final : public Worker {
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
        outboxes_.clear();
        if (layers_.team().alone()) return;
        for (int rank = 0; rank < layers_.team().size(); ++rank) outboxes_.emplace_back(layers_.resources_.memory);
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
            if (layers_.enters_on_expansion()) enter(parents_);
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
    std::unique_lock<std::mutex> lock() { return shared() ? std::unique_lock(mutex_) : std::unique_lock<std::mutex>(); }
    void enter(Buffer<Node>& nodes) { layers_.tables_[layers_.side_].keep_cheaper(nodes, scratch_, shared()); }

    /// Blocks grow with the search, so that a small one still dives straight for its goal.
    bool take() {
        const std::uint64_t widest = step_children * (counts.expanded + 1) / (counts.generated + 1);
        const std::uint64_t worthwhile = layers_.aim_ == Aim::goal ? counts.expanded / 64 : widest;
        const std::size_t most =
            std::clamp<std::uint64_t>(std::min(worthwhile, widest), 1, layers_.deliberates_now() ? 1 : step_children);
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
            const Cost next_f = add_bounds(parent.g, finding.next);
            if (next_f > layers_.limit()) return;
            const auto held = lock();
            open[from_start].push(next_f, finding.next, parent);
        }
    }

    /// Leaves in `children_` only those that this rank owns.
    void post() {
        const int home = layers_.team().rank();
        const std::size_t full =
            std::clamp<std::size_t>((std::size_t{2} << 20U) / outboxes_.size(), 512, 32 << 10) / sizeof(Node);
        // This rank's own go to an outbox too, which spares a branch that cannot be predicted.
        for (const Node& child : children_) {
            const int rank = layers_.owner(child.state);
            outboxes_[rank].append(&child, 1);
            if (outboxes_[rank].size() >= full && rank != home) flush(rank);
        }
        std::swap(children_, outboxes_[home]);
        outboxes_[home].clear();
    }

    void flush(std::size_t rank) {
        Buffer<Node>& outbox = outboxes_[rank];
        layers_.team().send(static_cast<int>(rank), Letter::work, bytes_of(outbox.begin(), outbox.size()));
        outbox.clear();
    }

    void accept() {
        if (!layers_.enters_on_expansion()) enter(children_);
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
            if (const Cost to_go = std::max(h, 1); add_bounds(child.g, to_go) <= limit) {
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
    std::vector<Buffer<Node>> outboxes_;
    std::size_t effort_ = 0;  // of deliberation on `parents_`
};

}  // namespace psearch
