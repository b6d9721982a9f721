// The same puzzle, with the members that make it fast.
#include "hanoi.hpp"

#include <algorithm>

struct InformedHanoi : Hanoi {
    State goal() const { return 0; }
    Move inverse(Move move) const { return {move.to, move.from}; }

    static constexpr std::string_view heuristic_name = "misplaced";
    psearch::Cost heuristic(State state) const {
        int misplaced = 0;
        for (int disc = 0; disc < discs; ++disc) misplaced += peg(state, disc) != 0;
        return misplaced;
    }
};

// The puzzle that is left when all discs but `count` consecutive ones are taken away.
struct SomeDiscs {
    using Key = Hanoi::State;
    int first, count;

    std::string identity() const { return std::to_string(count) + " discs"; }
    std::uint64_t size() const { return std::uint64_t{1} << 2 * count; }
    Key project(Hanoi::State state) const { return state >> 2 * first & (size() - 1); }
    Key goal() const { return 0; }
    std::uint64_t rank(Key key) const { return key; }
    Key unrank(std::uint64_t rank) const { return rank; }
    void neighbours(Key key, auto&& visit) const {
        Hanoi{count}.successors(key, [&](Hanoi::Move, Key next) { visit(next); });
    }
};

struct TabledHanoi : InformedHanoi {
    static constexpr std::array<std::string_view, 2> table_names{"groups-of-6", "groups-of-11"};

    psearch::Recipe<SomeDiscs> tables(int level) const {
        const int group = level == 0 ? 6 : 11;
        std::vector<SomeDiscs> sum;
        for (int end = discs; end > 0; end -= group) sum.push_back({std::max(end - group, 0), std::min(end, group)});
        return {sum};
    }
};

PSEARCH_DOMAIN(hanoi, TabledHanoi)
