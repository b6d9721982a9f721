// `astar` (Hart, Nilsson and Raphael 1968), `bfs` (the same with a blind heuristic) and `bidirectional`.
#pragma once

#include "psearch/kernels/frontier.hpp"

namespace psearch {

template <class S, class Heuristic>
class BestFirst final : public Search {
    using State = typename S::State;
    using Move = typename S::Move;

  public:
    explicit BestFirst(Resources resources) : layers_(resources) {}

    void start(const S& space, const State& start, const Heuristic& heuristic, const Plan& plan) {
        both_ways_ = plan.algorithm == Algorithm::bidirectional;
        limit_ = plan.limit;
        side_ = from_start;
        layer_ = 0;
        bound = plan.from->bound;
        counts = {};
        expanded_in_proof = 0;
        layers_.reset(space, heuristic, both_ways_ ? Aim::meeting : Aim::goal, plan);
        layers_.add_root(from_start, start);
        if constexpr (TwoEnded<S>) {
            if (both_ways_) layers_.add_root(from_goal, space.goal());
        }
    }

    Verdict advance(Budget& budget) override {
        for (bool paused = false;;) {
            const Survey survey = layers_.survey();
            counts = layers_.counts();
            stored = layers_.table(from_start).size() + layers_.table(from_goal).size();

            // Every solution that has not been seen passes an open node: one of each side, if there are two.
            const auto [forward, backward] = survey.least_f;
            const Cost unseen = both_ways_ && forward < infinite ? add_bounds(forward + 1, backward) : forward;
            if (unseen > bound) expanded_in_proof = counts.expanded;
            bound = std::max(bound, unseen);
            if (survey.best < infinite && survey.best <= bound) return solved(survey);
            if (bound > limit_ || bound == infinite) return Verdict::exhausted;
            if (paused) return Verdict::open;

            // A layer that was cut short is finished first, so that the counts do not depend on the clock.
            if (both_ways_ && survey.least_f[side_] != layer_) {
                side_ = survey.open[from_goal] < survey.open[from_start] ? from_goal : from_start;
            }
            layer_ = both_ways_ ? survey.least_f[side_] : bound;
            if (layer_ > greatest_cost<S>) return Verdict::out_of_range;
            paused = !layers_.expand(side_, layer_, bound, budget);
        }
    }

  private:
    struct Trace {
        State state;
        bool done;
    };

    Verdict solved(const Survey& survey) {
        Team& team = layers_.team();
        auto last = layers_.best_node();
        if (!team.alone()) {
            last = load<decltype(last)>(team.pick(Path(team.rank() == survey.finder ? bytes_of(last) : "")).data());
        }
        bound = survey.best;
        path.clear();
        if (!both_ways_) {
            if (last.g == 0) return Verdict::solved;
            path.append(bytes_of(last.link.move));
            last.link.undo(layers_.space(), last.state);
        }
        trace(from_start, last.state, path);
        path = reversed<Move>(path);
        if constexpr (TwoEnded<S>) {
            Path onwards;
            if (both_ways_) trace(from_goal, last.state, onwards);
            for_each_in<Move>(onwards, [&](Move move) { path.append(bytes_of<Move>(layers_.space().inverse(move))); });
        }
        return Verdict::solved;
    }

    /// Appends the moves that led to `state` from a side's root, the last first. Each owner goes as far as it can.
    void trace(Side side, const State& state, Path& moves) {
        Team& team = layers_.team();
        Trace at{state, false};
        if (team.alone()) return trace_at_home(side, at, moves);
        while (!at.done) {
            Path part;
            team.guard([&] {
                if (layers_.owner(at.state) != team.rank()) return;
                trace_at_home(side, at, part);
                part.insert(0, bytes_of(at));
            });
            part = team.pick(std::move(part));
            at = load<Trace>(part.data());
            moves.append(part, sizeof at);
        }
    }

    void trace_at_home(Side side, Trace& at, Path& moves) const {
        for (Cost above = infinite; layers_.owner(at.state) == layers_.team().rank();) {
            const auto entry = layers_.table(side).find(at.state);
            if (!entry || entry->cost() >= above) throw std::logic_error("the domain's inverse leads off the path");
            at.done = entry->cost() == 0;
            if (at.done) return;
            above = entry->cost();
            moves.append(bytes_of(entry->link().move));
            entry->link().undo(layers_.space(), at.state);
        }
    }

    Layers<S, Heuristic> layers_;
    bool both_ways_ = false;
    Cost limit_ = infinite;
    Side side_ = from_start;
    Cost layer_ = 0;
};

}  // namespace psearch
