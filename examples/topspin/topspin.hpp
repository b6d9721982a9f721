// TopSpin: twelve tokens lie in a ring, and a move reverses four in a row. Put each token in the place with its number.
// An instance lists the tokens from place 1. A move is the first of the four places.
#pragma once

#include <psearch/psearch.hpp>

#include <algorithm>
#include <array>
#include <string>

struct TopSpin {
    static constexpr int size = 12;
    using State = std::array<std::uint8_t, size>;  // tokens and places count from 0
    using Move = std::uint8_t;
    static constexpr std::string_view summary = "Sort a ring of tokens by reversing four at a time";
    static constexpr std::string_view heuristic_name = "gap";
    static constexpr auto preferred = psearch::Algorithm::ida;

    State goal() const { return {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}; }
    bool is_goal(const State& ring) const { return ring == goal(); }

    void successors(const State& ring, auto&& visit) const {
        for (Move first = 0; first < size; ++first) {
            State next = ring;
            std::swap(next[first], next[(first + 3) % size]);
            std::swap(next[(first + 1) % size], next[(first + 2) % size]);
            visit(first, next);
        }
    }
    Move inverse(Move first) const { return first; }

    // Neighbours whose numbers are not consecutive must be parted, and a move parts two pairs.
    psearch::Cost heuristic(const State& ring) const {
        int gaps = 0;
        for (int place = 0; place < size; ++place) {
            const int difference = (ring[place] - ring[(place + 1) % size] + size) % size;
            gaps += difference != 1 && difference != size - 1;
        }
        return (gaps + 1) / 2;
    }

    // A move permutes the places whatever they hold, and the goal's tokens are distinct, so the goal is generic.
    psearch::MovePruning<Move> pruning;
    void prepare() { pruning = {*this, {goal()}}; }

    using Trail = psearch::MovePruning<Move>::Trail;
    Trail trail(const State& /*start*/, std::uint64_t effort) const { return pruning.trail(effort); }
    void branches(const State& ring, Trail trail, auto&& visit) const { pruning.branches(*this, ring, trail, visit); }

    State read(psearch::Reader& reader) const {
        State ring{};
        for (std::uint8_t& token : ring) token = reader.number("a token", 1, size) - 1;
        if (!std::ranges::is_permutation(ring, goal())) reader.fail("a token appears twice");
        return ring;
    }
    std::string write(const State& ring) const {
        std::string text;
        for (const int token : ring) text += std::to_string(token + 1) + " ";
        text.back() = '\n';
        return text;
    }
    std::string name(Move first) const { return std::to_string(first + 1); }
};
