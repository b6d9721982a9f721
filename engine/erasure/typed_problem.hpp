// Binds the algorithms to one space, at compile time.
#pragma once

#include <map>
#include <optional>
#include <typeinfo>

#include "psearch/algorithms/astar.hpp"
#include "psearch/algorithms/ida_star.hpp"
#include "psearch/domain/domain.hpp"
#include "psearch/erasure/typed_commons.hpp"

namespace psearch {

/// At most one object of each type, made when it is first asked for, and then reused with the memory that it holds.
template <class Base>
class OneOfEach {
  public:
    template <class T, class... Arguments>
    T& get(Arguments&&... arguments) {
        for (const auto& [type, object] : objects_) {
            if (type == &typeid(T)) return static_cast<T&>(*object);
        }
        objects_.emplace_back(&typeid(T), std::make_unique<T>(arguments...));
        return static_cast<T&>(*objects_.back().second);
    }

  private:
    std::vector<std::pair<const std::type_info*, std::unique_ptr<Base>>> objects_;
};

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

    bool refuted() const override {
        if constexpr (Decidable<S>) return !space_->solvable(start_);
        return false;
    }

    std::unique_ptr<Commons> make_commons() const override {
        if constexpr (Tabled<S>) {
            return std::make_unique<TabledCommons<S>>(*space_);
        } else {
            return std::make_unique<BareCommons<S>>(*space_);
        }
    }

    Search& search(const Plan& plan, Guide guide, const Commons* commons, Resources resources) override {
        const GoalLayers* perimeter = commons != nullptr ? commons->perimeter.get() : nullptr;
        const auto guided_by = [&]<class Heuristic>(const Heuristic& heuristic) -> Search& {
            if (plan.algorithm == Algorithm::ida || plan.algorithm == Algorithm::dfbnb) {
                auto& search = searches_.get<DepthFirst<S, Heuristic>>(resources);
                search.start(*space_, start_, heuristic, perimeter, plan);
                return search;
            }
            auto& search = searches_.get<BestFirst<S, Heuristic>>(resources);
            search.start(*space_, start_, heuristic, plan);
            return search;
        };
        if constexpr (Tabled<S>) {
            if (guide == Guide::tables) return guided_by(dynamic_cast<const TabledCommons<S>&>(*commons).heuristic());
        }
        if constexpr (Incremental<S>) {
            if (guide == Guide::own) return guided_by(IncrementalHeuristic<S>{space_});
        }
        return guided_by(DirectHeuristic<S>{space_, guide == Guide::none});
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
};

}  // namespace psearch
