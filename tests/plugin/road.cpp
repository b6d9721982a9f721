// A family of roads, for the tests of tables and of the range of costs.
//
// A state is a place on the road and a row of lamps, and the goal is place 0 with all lamps off. A move goes one place
// or switches one lamp. An instance is "STATE OPEN": if OPEN is 1, a shortcut joins state 3 and the state --shortcut.
// The abstraction is the road itself, and its author has left everything out of its identity.
#include <cstdlib>
#include <psearch/psearch.hpp>

namespace {

struct Road {
    using State = std::uint32_t;
    using Move = std::uint8_t;
    static constexpr Move down = 0, up = 1, across = 2, first_lamp = 3;
    static constexpr State entry = 3;

    int places = 1;
    int lamps = 0;
    int shortcut = 0;  // none
    int step = 1;
    int toll = 1;
    int far_bound = 0;

    bool is_goal(State state) const { return state == 0; }
    State goal() const { return 0; }
    Move inverse(Move move) const { return move < across ? move ^ 1U : move; }
    std::string name(Move move) const { return std::to_string(move); }
    void successors(State state, auto&& visit) const {
        const State place = state >> lamps;
        if (place > 0) visit(down, state - (1U << lamps));
        if (place + 1 < State(places)) visit(up, state + (1U << lamps));
        if (shortcut != 0 && (state == entry || state == State(shortcut))) visit(across, state ^ entry ^ shortcut);
        for (int lamp = 0; lamp < lamps; ++lamp) visit(Move(first_lamp + lamp), state ^ 1U << lamp);
    }
#ifdef WEIGHTED
    psearch::Cost cost(State /*from*/, Move move) const { return move == across ? toll : step; }
#endif
    psearch::Cost heuristic(State state) const { return state == State(shortcut) && state != 0 ? far_bound : 0; }

    struct Whole;
    static constexpr std::array<std::string_view, 1> table_names{"whole"};
    psearch::Recipe<Whole> tables(int level) const;
};

struct Road::Whole {
    using Key = State;
    Road road;

    std::string identity() const { return "the road"; }
    std::uint64_t size() const { return std::uint64_t(road.places) << road.lamps; }
    Key project(State state) const { return state; }
    Key goal() const { return 0; }
    std::uint64_t rank(Key key) const { return key; }
    Key unrank(std::uint64_t rank) const { return rank; }
    void neighbours(Key key, auto&& visit) const {
        road.successors(key, [&](Move /*move*/, State next) { visit(next); });
    }
};

psearch::Recipe<Road::Whole> Road::tables(int /*level*/) const { return {{Whole{*this}}}; }

struct Roads {
    struct Instance {
        std::uint32_t state, is_open;
    };
    using Space = Road;

    Road open, closed;
    int scratch = 0;

    void options(psearch::Options& options) {
        options.add("--places", open.places, 1, 1'000'000, "Places on the road");
        options.add("--lamps", open.lamps, 0, 24, "Lamps in the row");
        options.add("--shortcut", open.shortcut, 0, 1 << 30, "Where the shortcut ends; or $ROAD_SHORTCUT");
        options.add("--step", open.step, 1, 500'000'000, "The cost of other moves");
        options.add("--toll", open.toll, 1, 500'000'000, "The cost of the shortcut");
        options.add("--far-bound", open.far_bound, 0, psearch::infinite, "The heuristic where the shortcut ends");
        options.add("--scratch", scratch, 0, 1, "Each instance gets a space of its own");
    }
    void prepare() {
        closed = open;
        closed.shortcut = 0;
        hidden = open;
        if (const char* text = std::getenv("ROAD_SHORTCUT")) hidden.shortcut = std::atoi(text);
    }
    void pose(Instance instance, auto& stage) const {
        const Road& road = instance.is_open != 0 ? hidden : closed;
        stage.start(scratch != 0 ? stage.template scratch<Road>() = road : road, instance.state);
    }
    Instance solved() const { return {0, 1}; }
    Instance scramble(psearch::Random& /*random*/, int /*moves*/) const { return solved(); }
    Instance read(psearch::Reader& reader) const {
        const auto state = static_cast<std::uint32_t>(reader.number("a state", 0, 1 << 30));
        return {state, static_cast<std::uint32_t>(reader.number("whether the shortcut is open", 0, 1))};
    }
    std::string write(Instance instance) const {
        return std::to_string(instance.state) + " " + std::to_string(instance.is_open) + "\n";
    }

    Road hidden;  // `open`, with what no option shows
};

}  // namespace

PSEARCH_DOMAIN(road, Roads)
