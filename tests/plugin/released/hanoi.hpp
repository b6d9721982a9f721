// The Tower of Hanoi with four pegs: gather the discs on peg 1, never putting one on a smaller.
// An instance gives each disc's peg, from the smallest disc up. The move `2>4` takes the top disc of peg 2 to peg 4.
#pragma once

#include <psearch/psearch.hpp>

#include <array>
#include <string>

struct Hanoi {
    using State = std::uint32_t;  // two bits a disc for its peg, the smallest disc lowest
    struct Move {
        std::uint8_t from, to;
    };

    int discs = 8;
    void options(psearch::Options& options) { options.add("--discs", discs, 1, 16, "The number of discs"); }

    static int peg(State state, int disc) { return static_cast<int>(state >> 2 * disc & 3); }

    bool is_goal(State state) const { return state == 0; }

    void successors(State state, auto&& visit) const {
        std::array top{discs, discs, discs, discs};
        for (int disc = discs - 1; disc >= 0; --disc) top[peg(state, disc)] = disc;
        for (std::uint8_t from = 0; from < 4; ++from) {
            for (std::uint8_t to = 0; to < 4; ++to) {
                if (top[from] < top[to]) visit(Move{from, to}, state ^ State(from ^ to) << 2 * top[from]);
            }
        }
    }

    State read(psearch::Reader& reader) const {
        State state = 0;
        for (int disc = 0; disc < discs; ++disc) state |= State(reader.number("a peg", 1, 4) - 1) << 2 * disc;
        return state;
    }
    std::string write(State state) const {
        std::string text;
        for (int disc = 0; disc < discs; ++disc) text += std::to_string(peg(state, disc) + 1) + " ";
        text.back() = '\n';
        return text;
    }
    std::string name(Move move) const { return std::to_string(move.from + 1) + ">" + std::to_string(move.to + 1); }
};
