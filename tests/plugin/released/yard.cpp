// Tidying a container yard: restack the containers, in the least crane time, until none lies on one that leaves
// earlier. Moves differ in cost, many arrangements are goals, and a state takes 288 bits.
//
// An instance gives, for each stack, its number of containers and then their days of departure from the ground up.
// The move `2>5` takes the top container of stack 2 to stack 5.
#include <psearch/psearch.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

struct Yard {
    static constexpr int most = 6;
    using Stack = std::array<std::uint8_t, most>;  // days from the ground up, then zeros
    using State = std::array<Stack, most>;
    struct Move {
        std::uint8_t from, to;
    };
    static constexpr std::string_view summary = "Restack containers so that each can leave in its turn";
    static constexpr std::string_view heuristic_name = "misplaced";
    static constexpr psearch::Cost lift = 2;  // to pick up and put down; each stack travelled adds 1

    int stacks = 4;
    int height = 4;
    void options(psearch::Options& options) {
        options.add("--stacks", stacks, 2, most, "Stacks in the yard");
        options.add("--height", height, 2, most, "Containers that a stack can hold");
    }

    static int count(const Stack& stack) { return std::ranges::find(stack, 0) - stack.begin(); }

    // The first container that lies on an earlier one has to move, and so do all above it.
    static int misplaced(const Stack& stack) {
        const int settled = std::ranges::is_sorted_until(stack, std::greater{}) - stack.begin();
        return std::max(count(stack) - settled, 0);
    }

    psearch::Cost heuristic(const State& yard) const {
        int moves = 0;
        for (const Stack& stack : yard) moves += misplaced(stack);
        return moves * (lift + 1);
    }
    bool is_goal(const State& yard) const { return heuristic(yard) == 0; }

    void successors(const State& yard, auto&& visit) const {
        for (std::uint8_t from = 0; from < stacks; ++from) {
            const int top = count(yard[from]) - 1;
            for (std::uint8_t to = 0; to < stacks && top >= 0; ++to) {
                const int place = count(yard[to]);
                if (to == from || place == height) continue;
                State next = yard;
                std::swap(next[from][top], next[to][place]);
                visit(Move{from, to}, next);
            }
        }
    }
    psearch::Cost cost(const State& /*from*/, Move move) const { return lift + std::abs(move.from - move.to); }
    Move inverse(Move move) const { return {move.to, move.from}; }

    State read(psearch::Reader& reader) const {
        State yard{};
        for (int s = 0; s < stacks; ++s) {
            const auto containers = reader.number("a stack's number of containers", 0, height);
            for (int i = 0; i < containers; ++i) yard[s][i] = reader.number("a day", 1, 255);
        }
        return yard;
    }
    std::string write(const State& yard) const {
        std::string text;
        for (int s = 0; s < stacks; ++s) {
            text += std::to_string(count(yard[s])) + " ";
            for (int i = 0; i < count(yard[s]); ++i) text += " " + std::to_string(yard[s][i]);
            text += "\n";
        }
        return text;
    }
    std::string name(Move move) const { return std::to_string(move.from + 1) + ">" + std::to_string(move.to + 1); }

    // Each stack half full.
    State random(psearch::Random& random) const {
        State yard{};
        for (int s = 0; s < stacks; ++s) {
            for (int i = 0; i < height / 2; ++i) yard[s][i] = random.between(1, 9);
        }
        return yard;
    }
};

PSEARCH_DOMAIN(yard, Yard)
