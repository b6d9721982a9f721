// What a best-first search keeps of a state, in its open lists and in the visited table.
#pragma once

#include <array>

#include "psearch/domain/moves.hpp"

namespace psearch {

/// How a state was reached: the last move, and the parent too if the space cannot undo it.
template <class S>
struct Link {
    typename S::State parent;
    typename S::Move move;

    Link() = default;
    Link(const typename S::State& from, typename S::Move made) : parent(from), move(made) {}
    void undo(const S& /*space*/, typename S::State& state) const { state = parent; }
};

template <Reversible S>
struct Link<S> {
    typename S::Move move;

    Link() = default;
    Link(const typename S::State& /*from*/, typename S::Move made) : move(made) {}
    void undo(const S& space, typename S::State& state) const {
        if (!play(space, state, space.inverse(move))) throw std::logic_error("the domain's inverse undoes no move");
    }
};

/// A value of the visited table, with no padding.
template <class S>
class VisitedEntry {
  public:
    VisitedEntry() = default;
    VisitedEntry(StoredCost<S> cost, const Link<S>& link) {
        std::memcpy(bytes_.data(), &cost, sizeof cost);
        std::memcpy(bytes_.data() + sizeof cost, &link, sizeof link);
    }

    Cost cost() const { return load<StoredCost<S>>(bytes_.data()); }
    Link<S> link() const { return load<Link<S>>(bytes_.data() + sizeof(StoredCost<S>)); }

  private:
    std::array<char, sizeof(StoredCost<S>) + sizeof(Link<S>)> bytes_;
};

template <class S, class Memo>
struct BestFirstNode {
    typename S::State state;
    Memo memo;  // what the heuristic keeps of the state; see heuristics/heuristic.hpp
    StoredCost<S> g;
    Link<S> link;  // meaningless where g is 0

    VisitedEntry<S> entry() const { return {g, link}; }
};

/// The rank that keeps a state, as in HDA* (Kishimoto, Fukunaga and Botea 2009). The seed sets this hash apart from the
/// visited table's.
template <class S>
int owner_of(const S& space, const typename S::State& state, int ranks) {
    constexpr std::uint64_t seed = 0x13198a2e03707344;
    if constexpr (Local<S>) {
        return static_cast<int>(scale(hash_of<std::uint64_t>(space.locality(state), seed), ranks));
    } else {
        return static_cast<int>(scale(hash_of(state, seed), ranks));
    }
}

}  // namespace psearch
