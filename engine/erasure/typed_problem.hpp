// Binds the algorithms to one space, at compile time.
#pragma once

#include "psearch/algorithms/catalog.hpp"
#include "psearch/algorithms/weighted_astar.hpp"
#include "psearch/domain/domain.hpp"
#include "psearch/erasure/one_of_each.hpp"
#include "psearch/erasure/typed_shared_heuristics.hpp"

namespace psearch {

template <class S>
class TypedProblem final : public Problem {
    using State = typename S::State;
    using Move = typename S::Move;

  public:
    template <class Made = S>  // so that only a space that uses it needs a default constructor
    S& scratch() {
        if (!scratch_) scratch_ = std::make_unique<Made>();
        return *scratch_;
    }

    void pose(const S& space, const State& state) {
        space_ = &space;
        start_ = state;
        start = bytes_of(start_);
        shared_space = &space == scratch_.get() ? nullptr : &space;
    }

    bool is_refuted() const override {
        if constexpr (Decidable<S>) return !space_->solvable(start_);
        return false;
    }

    std::unique_ptr<SharedHeuristics> make_shared_heuristics() const override {
        if constexpr (Tabled<S>) {
            return std::make_unique<TabledSharedHeuristics<S>>(*space_);
        } else {
            return std::make_unique<TypedSharedHeuristics<S>>(*space_);
        }
    }

    std::unique_ptr<GoalLayers> make_goal_layers([[maybe_unused]] Resources resources,
                                                 [[maybe_unused]] Cost max_depth) const override {
        if constexpr (TwoEnded<S>) {
            return std::make_unique<TypedGoalLayers<S>>(*space_, resources, max_depth, Inverses::trusted);
        } else {
            return nullptr;
        }
    }

    /// Turns the two choices that are made at run time, of algorithm and heuristic, into types.
    Search& start_search(Algorithm algorithm, HeuristicKind kind, const SharedHeuristics* shared,
                         const SearchSetup& setup, Resources resources) override {
        Search* started = nullptr;
        for_each_algorithm([&]<class Registered>(Algorithm number, Registered /*registration*/) {
            if constexpr (TwoEnded<S> || !Registered::traits.searches_from_goal) {
                if (number == algorithm) started = &start_with_heuristic<Registered>(kind, shared, setup, resources);
            }
        });
        if (started == nullptr) throw std::logic_error("the algorithm does not suit the domain");
        return *started;
    }

    SolvabilitySearch& start_solvability_search(Resources resources) override {
        auto& search = solvability_searches_.get<WeightedAStar<S, decltype(own_heuristic(*space_))>>(resources);
        search.start(*space_, start_, own_heuristic(*space_));
        return search;
    }

    bool sharpen([[maybe_unused]] double seconds, [[maybe_unused]] Memory& memory) override {
        if constexpr (Sharpenable<S>) return shared_space == nullptr && scratch_->sharpen(seconds, memory);
        return false;
    }

    Cost replay(const Path& path) const override {
        State state = start_;
        Cost cost = 0;
        for_each_in<Move>(path, [&](Move move) {
            const State from = state;
            cost = cost < infinite && play(*space_, state, move) ? cost + cost_of(*space_, from, move) : infinite;
        });
        return space_->is_goal(state) ? std::min(cost, infinite) : infinite;
    }

    void name(const Path& path, std::string& names) const override {
        for_each_in<Move>(path, [&](Move move) { names.append(space_->name(move)).push_back(' '); });
        if (!path.empty()) names.pop_back();
    }

    std::string_view parse(std::string_view names, Path& path) const override {
        State state = start_;
        for (std::size_t begin = 0, end = 0; begin < names.size(); begin = end + 1) {
            for (end = begin; end < names.size() && names[end] != ' ';) ++end;
            const std::string_view wanted = names.substr(begin, end - begin);
            if (wanted.empty()) continue;
            const std::size_t before = path.size();
            space_->successors(State(state), [&](Move move, const State& next) {
                if (!same_name(space_->name(move), wanted) || path.size() != before) return;
                for (const char byte : bytes_of(move)) path.push_back(byte);
                state = next;
            });
            if (path.size() == before) return wanted;
        }
        return {};
    }

    std::vector<Picture> draw(const Path& path) const override {
        std::vector<Picture> pictures;
        std::vector<Move> played;
        State state = start_;
        const auto add_picture = [&] {
            if constexpr (DrawnWithMoves<S>) {
                pictures.push_back(space_->draw(state, std::span<const Move>(played)));
            } else if constexpr (Drawn<S>) {
                pictures.push_back(space_->draw(state));
            }
        };
        add_picture();
        for_each_in<Move>(path, [&](Move move) {
            play(*space_, state, move);
            played.push_back(move);
            add_picture();
        });
        return pictures;
    }

    Facts examine(std::string_view state) const override { return facts_of(*space_, load<State>(state.data())); }
    RecipeFacts examine_tables(int level) const override { return recipe_facts_of(*space_, level); }

  private:
    template <class Registered>
    Search& start_with_heuristic([[maybe_unused]] HeuristicKind kind, [[maybe_unused]] const SharedHeuristics* shared,
                                 const SearchSetup& setup, Resources resources) {
        const auto start_with = [&]<class Heuristic>(const Heuristic& heuristic) -> Search& {
            auto& search = searches_.get<typename Registered::template Type<S, Heuristic>>(resources);
            search.start(*space_, start_, heuristic, setup);
            return search;
        };
        if constexpr (Registered::traits.uses_heuristic && Tabled<S>) {
            if (kind == HeuristicKind::tables) {
                return start_with(dynamic_cast<const TabledSharedHeuristics<S>&>(*shared).heuristic());
            }
        }
        if constexpr (Registered::traits.uses_heuristic) {
            if (kind == HeuristicKind::own) return start_with(own_heuristic(*space_));
        }
        return start_with(DirectHeuristic<S>{.space = space_, .blind = true});
    }

    /// For a few letters, a call of memcmp and an early exit both cost more than they save.
    static bool same_name(const std::string& name, std::string_view wanted) {
        if (name.size() != wanted.size()) return false;
        int difference = (name.front() ^ wanted.front()) | (name.back() ^ wanted.back());
        for (std::size_t i = 1; i + 1 < wanted.size(); ++i) difference |= name[i] ^ wanted[i];
        return difference == 0;
    }

    const S* space_ = nullptr;
    State start_{};
    std::unique_ptr<S> scratch_;
    OneOfEach<Search> searches_;
    OneOfEach<SolvabilitySearch> solvability_searches_;
};

}  // namespace psearch
