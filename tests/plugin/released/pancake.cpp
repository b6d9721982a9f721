// Pancake sorting: order a stack by flipping its top part over, in the fewest flips.
// An instance lists the sizes 1 to N from the top down. A move is the number of pancakes flipped.
#include <psearch/psearch.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <span>
#include <string>

struct Pancake {
    using State = std::array<std::uint8_t, 16>;  // from the top; zeros below the stack
    using Move = std::uint8_t;
    static constexpr std::string_view summary = "Sort a stack of pancakes by flipping its top";
    static constexpr std::string_view heuristic_name = "gap";

    int size = 9;
    void options(psearch::Options& options) { options.add("--size", size, 2, 16, "Pancakes in a stack"); }

    State goal() const {
        State stack{};
        std::iota(stack.begin(), stack.begin() + size, 1);
        return stack;
    }
    bool is_goal(const State& stack) const { return std::is_sorted(stack.begin(), stack.begin() + size); }

    void successors(const State& stack, auto&& visit) const {
        for (Move count = 2; count <= size; ++count) {
            State next = stack;
            std::reverse(next.begin(), next.begin() + count);
            visit(count, next);
        }
    }
    Move inverse(Move count) const { return count; }

    // Neighbours whose sizes are not consecutive must be parted, and a flip parts one pair (Helmert 2010).
    psearch::Cost heuristic(const State& stack) const {
        int gaps = stack[size - 1] != size;
        for (int i = 1; i < size; ++i) gaps += std::abs(stack[i] - stack[i - 1]) > 1;
        return gaps;
    }

    State read(psearch::Reader& reader) const {
        State stack{};
        for (int i = 0; i < size; ++i) stack[i] = reader.number("a pancake's size", 1, size);
        if (!std::ranges::is_permutation(stack, goal())) reader.fail("two pancakes have the same size");
        return stack;
    }
    std::string write(const State& stack) const {
        std::string text;
        for (int i = 0; i < size; ++i) text += std::to_string(stack[i]) + (i + 1 < size ? " " : "\n");
        return text;
    }
    std::string name(Move count) const { return std::to_string(count); }

    State random(psearch::Random& random) const {
        State stack = goal();
        random.shuffle(std::span(stack).first(size));
        return stack;
    }
};

PSEARCH_DOMAIN(pancake, Pancake)
