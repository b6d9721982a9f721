// `SharedHeuristics` for one space.
#pragma once

#include <atomic>
#include <map>
#include <optional>

#include "psearch/erasure/problem.hpp"
#include "psearch/heuristics/tables/lookups.hpp"
#include "psearch/heuristics/typed_perimeter.hpp"

namespace psearch {

template <class A>
class TypedTableSource final : public TableSource {
  public:
    TypedTableSource(A& abstraction, bool packable) : abstraction_(abstraction), packable_(packable) {}

    std::string identity() const override { return abstraction_.identity(); }
    bool is_self_describing() const override { return SelfDescribing<A>; }
    bool packable() const override { return packable_; }
    void prepare([[maybe_unused]] Memory& memory) override {
        if constexpr (Deferred<A>) {
            if (!prepared_) abstraction_.prepare(memory);
        }
        prepared_ = true;
    }
    std::uint64_t size() const override { return abstraction_.size(); }
    std::uint64_t work() const override {
        if constexpr (Costly<A>) return abstraction_.work();
        return size();
    }
    std::uint64_t goal() const override { return abstraction_.rank(abstraction_.goal()); }
    void append_neighbours(std::uint64_t rank, std::vector<std::uint64_t>& ranks) const override {
        for_each_neighbour(abstraction_, {&rank, 1}, [&](std::uint64_t next) { ranks.push_back(next); });
    }

    /// Two threads that race on an entry write the same value.
    void relax(std::span<const std::uint64_t> ranks, std::uint8_t* distances, std::uint8_t next) const override {
        for_each_neighbour(abstraction_, ranks, [distances, next, size = size()](std::uint64_t rank) {
            if (!Sweepable<A> && rank >= size) throw std::logic_error("an abstraction's rank is not below its size");
            const std::atomic_ref entry(distances[rank]);
            entry.store(std::min(entry.load(std::memory_order_relaxed), next), std::memory_order_relaxed);
        });
    }

  private:
    A& abstraction_;
    bool packable_;
    bool prepared_ = false;
};

/// For a space with no tables.
template <class S>
class TypedSharedHeuristics : public SharedHeuristics {
  public:
    explicit TypedSharedHeuristics(const S& space) : space_(space) {}

    std::vector<TableSource*> sources(int /*level*/) override { return {}; }
    void adopt(int /*level*/, std::span<const Table> /*tables*/) override {}

    void create_perimeter([[maybe_unused]] Resources resources, [[maybe_unused]] Cost max_radius) override {
        if constexpr (TwoEnded<S>) perimeter = std::make_unique<TypedPerimeter<S>>(space_, resources, max_radius);
    }

  protected:
    const S& space_;
};

template <Tabled S>
class TabledSharedHeuristics final : public TypedSharedHeuristics<S> {
  public:
    using TypedSharedHeuristics<S>::TypedSharedHeuristics;

    std::vector<TableSource*> sources(int of_level) override {
        const auto [place, fresh] = levels_.try_emplace(of_level);
        Level& entry = place->second;
        if (fresh) {
            entry.recipe = this->space_.tables(of_level);
            for (auto& sum : entry.recipe) {
                for (A& abstraction : sum) entry.sources.emplace_back(abstraction, Lookups<S>::packable);
            }
        }
        const auto is_empty = [](const auto& list) { return list.empty(); };
        if (entry.sources.size() > most_lookups || entry.recipe.empty() ||
            std::any_of(entry.recipe.begin(), entry.recipe.end(), is_empty)) {
            throw std::logic_error("a recipe must have 1 to 8 look-ups, and no empty sum");
        }
        std::vector<TableSource*> list;
        for (auto& source : entry.sources) list.push_back(&source);
        return list;
    }

    void adopt(int new_level, std::span<const Table> tables) override {
        lookups_.emplace(levels_.at(new_level).recipe, tables);
        this->table_level = new_level;
        this->table_sums = levels_.at(new_level).recipe.size();
    }

    TableHeuristic<S> heuristic() const { return {&this->space_, &lookups_.value()}; }

  private:
    using A = AbstractionOf<S>;
    struct Level {
        Recipe<A> recipe;
        std::vector<TypedTableSource<A>> sources;
    };

    std::map<int, Level> levels_;
    std::optional<Lookups<S>> lookups_;
};

}  // namespace psearch
