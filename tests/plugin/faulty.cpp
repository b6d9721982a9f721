// A row of lamps to be switched off, with every optional member that `check` tests. `--fault NAME` plants one mistake.
#include <psearch/psearch.hpp>

#include <bit>
#include <cstdlib>

namespace {

using Fault = std::string_view;
using Lamps = std::uint32_t;
constexpr Lamps stuck = 1U << 29U;     // a lamp with no switch
constexpr Lamps poisoned = 1U << 30U;  // the instance that makes the domain throw

volatile int unguarded = 0;
void race_if(Fault fault) {
    if (fault == "race") unguarded = unguarded + 1;
}

struct SomeLamps {
    using Key = Lamps;
    int first, count;
    Fault fault;

    std::string identity() const { return std::to_string(count) + " lamps"; }
    std::uint64_t size() const { return (std::uint64_t{1} << count) - (fault == "range"); }
    Key project(Lamps lamps) const { return lamps >> first & ((1U << count) - 1); }
    Key goal() const { return 0; }
    std::uint64_t rank(Key key) const { return fault == "rank" && key == 5 ? 6 : key; }
    Key unrank(std::uint64_t rank) const { return rank; }
    void neighbours(Key key, auto&& visit) const {
        race_if(fault);
        for (int lamp = 0; lamp < count; ++lamp) visit(fault == "one-way" ? key | 1U << lamp : key ^ 1U << lamp);
    }
    bool counts(int lamp) const { return first <= lamp && lamp < first + count; }
    Key advance(Key key, std::uint8_t /*move*/, int lamp) const {
        return counts(lamp) && !(fault == "advance" && lamp == 3) ? key ^ 1U << (lamp - first) : key;
    }
};

struct Faulty {
    using State = Lamps;
    using Move = std::uint8_t;
    using Memo = int;
    static constexpr std::array<std::string_view, 2> table_names{"halves", "whole"};

    int lamps = 8;
    std::string fault = "none";

    Faulty() {
        if (std::getenv("FAULTY_CONSTRUCTOR") != nullptr) throw std::runtime_error("no fuse");
    }
    void options(psearch::Options& options) {
        options.add("--lamps", lamps, 2, 24, "Lamps in the row");
        options.add("--fault", fault, "The mistake to make");
    }

    bool is_goal(State state) const { return state == 0 || (fault == "goal" && state == 9); }
    State goal() const { return 0; }
    void successors(State state, auto&& visit) const {
        race_if(fault);
        for (Move lamp = 0; lamp < lamps; ++lamp) visit(lamp, state ^ 1U << lamp);
        if (fault == "twice" && state == 9) visit(Move{0}, state ^ 1U);
    }
    using Trail = int;
    Trail trail(State /*start*/, std::uint64_t /*effort*/) const { return 0; }
    void branches(State state, Trail trail, auto&& visit_branch) const {
        const auto visit = [&](Move move, State next) { visit_branch(move, next, trail); };
        successors(state, [&](Move lamp, State next) {
            if (fault != "pruning" || lamp != 3) visit(lamp, next);
        });
        if (fault == "branches") visit(Move{0}, State{0});
    }
    bool play(State& state, Move lamp) const {
        state ^= 1U << (fault == "play" && lamp == 3 ? 2 : lamp);
        return true;
    }
    Move inverse(Move lamp) const { return fault == "inverse" && lamp == 3 ? 2 : lamp; }
    psearch::Cost cost(State from, Move lamp) const {
        if (fault == "cost" && lamp == 3) return 0;
        return 1 + (lamp == 0) + (fault == "inverse-cost" && from == 9);
    }

    Memo memo(State state) const { return std::popcount(state) + (fault == "heuristic" && state == 6); }
    Memo memo(Memo parent, State /*from*/, Move /*lamp*/, State to) const {
        return fault == "memo" ? parent - 1 : memo(to);
    }
    psearch::Cost estimate(Memo memo) const { return memo; }

    int piece(State /*from*/, Move lamp) const { return lamp; }
    psearch::Recipe<SomeLamps> tables(int level) const {
        if (level == 1) return {{{0, lamps, fault}}};
        const int half = lamps / 2;
        return {{{0, half, fault}, {half - (fault == "sum"), lamps - half, fault}}};
    }

    bool solvable(State state) const {
        if (state >= poisoned && fault == "throws") throw std::runtime_error("the lamp exploded");
        if (state >= poisoned && fault == "throws-int") throw 7;
        return state < stuck && !(fault == "solvable" && state == 9);
    }
    std::optional<State> relaxation(State state, std::uint64_t& cursor) const {
        if (cursor++ > 0) return std::nullopt;
        return fault == "relaxation" ? state | stuck : state & 3U;
    }

    State read(psearch::Reader& reader) const { return reader.number("the lamps", 0, poisoned); }
    std::string write(State state) const { return std::to_string(state + (fault == "write")) + "\n"; }
    std::string name(Move lamp) const {
        return (fault == "space" ? "lamp " : "") + std::to_string(fault == "name" ? lamp / 2 : lamp);
    }
};

}  // namespace

PSEARCH_DOMAIN(faulty, Faulty)
