// The state space of one instance.
#pragma once

#include <array>
#include <bit>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "instance.hpp"
#include "moves.hpp"
#include "pair_table.hpp"
#include "psearch/picture.hpp"
#include "psearch/types.hpp"

namespace psearch::unlock {

/// For up to `Capacity` pieces.
template <int Capacity>
class Board {
  public:
    /// How far each piece but the first has moved, less how far the first has. Unused entries stay zero.
    using State = std::array<Offset, Capacity - 1>;
    using Move = unlock::Move;
    /// Moves that, for as long as they stay legal, lead only where another order of the same moves leads.
    using Trail = MoveSet;

    static constexpr std::string_view heuristic_name = "pairs";

    void set(const Instance& instance) {
        cells_ = instance;
        pieces_ = count_pieces(instance);
        const auto shapes = shapes_of(instance);
        for_each_pair([&](int i, int j, int pair) { tables_[pair].fill(shapes[i], shapes[j], spare_); });
    }

    bool is_goal(const State& state) const {
        const Places places = places_of(state);
        int distances = 0;
        for_each_pair([&](int i, int j, int pair) { distances |= tables_[pair].distance(places[j] - places[i]); });
        return distances == 0;
    }

    template <class Visit>
    void successors(const State& state, Visit&& visit) const {
        for (MoveSet moves = legal_moves(state); moves != 0; moves &= moves - 1) {
            const auto move = static_cast<Move>(std::countr_zero(moves));
            visit(move, after(state, move));
        }
    }

    bool play(State& state, Move move) const {
        if (piece_of(move) >= pieces_ || (legal_moves(state) >> move & 1U) == 0) return false;
        state = after(state, move);
        return true;
    }

    Move inverse(Move move) const { return opposite(move); }

    Trail trail(const State& /*state*/, std::uint64_t /*effort*/) const { return 0; }

    /// Sleep sets. A move that was legal all the way since it was passed over could have been made back then, and
    /// one that was legal all the way since its inverse would cancel it.
    template <class Visit>
    void branches(const State& state, Trail trail, Visit&& visit) const {
        const MoveSet legal = legal_moves(state);
        MoveSet asleep = trail & legal;
        for (MoveSet moves = legal & ~asleep; moves != 0; moves &= moves - 1) {
            const auto move = static_cast<Move>(std::countr_zero(moves));
            visit(move, after(state, move), asleep | MoveSet{1} << inverse(move));
            asleep |= MoveSet{1} << move;
        }
    }

    /// A move helps only the pairs of the piece that moved.
    Cost heuristic(const State& state) const {
        const Places places = places_of(state);
        std::array<int, most_pairs> distances{};
        int furthest = 0;
        for_each_pair([&](int i, int j, int pair) {
            distances[pair] = tables_[pair].distance(places[j] - places[i]);
            furthest = std::max(furthest, distances[pair]);
        });
        if (furthest == PairTable::locked) return infinite;
        if constexpr (Capacity == 3) return std::max(furthest, (distances[0] + distances[1] + distances[2] + 1) / 2);
        int sum = 0;
        for (unsigned used = 0;;) {
            int best = 0;
            for_each_pair([&](int i, int j, int pair) {
                const unsigned both = 1U << i | 1U << j;
                best = std::max(best, (used & both) == 0 ? distances[pair] << most_pieces | int(both) : 0);
            });
            if (best >> most_pieces == 0) return sum;
            sum += best >> most_pieces;
            used |= best;
        }
    }

    std::string name(Move move) const { return std::to_string(piece_of(move) + 1) + "RLUD"[direction_of(move)]; }

    Picture draw(const State& state, std::span<const Move> played) const {
        Offset first;
        for (const Move move : played) {
            if (piece_of(move) == 0) first = first + steps[direction_of(move)];
        }
        const Places places = places_of(state);
        Picture picture;
        for (const Cell& cell : cells_) {
            const Offset moved = first + places[cell.piece];
            picture.push_back(
                {double(cell.x + moved.x), double(-cell.y - moved.y), cell.piece, std::to_string(cell.piece + 1)});
        }
        return picture;
    }

  private:
    static constexpr int most_pairs = Capacity * (Capacity - 1) / 2;
    using Places = std::array<Offset, Capacity>;

    static Places places_of(const State& state) {
        Places places;
        std::copy(state.begin(), state.end(), places.begin() + 1);
        return places;
    }

    template <class Visit>
    void for_each_pair(Visit visit) const {
        for (int j = 1, pair = 0; j < Capacity && j < pieces_; ++j) {
            for (int i = 0; i < j; ++i) visit(i, j, pair++);
        }
    }

    MoveSet legal_moves(const State& state) const {
        const Places places = places_of(state);
        MoveSet blocked = 0;
        for_each_pair([&](int i, int j, int pair) {
            const MoveSet second = tables_[pair].blocked(places[j] - places[i]);
            const MoveSet first = (second & 0b0101U) << 1U | (second & 0b1010U) >> 1U;
            blocked |= first << (directions * i) | second << (directions * j);
        });
        return ~blocked & ~MoveSet{0} >> (directions * (most_pieces - pieces_));
    }

    State after(State state, Move move) const {
        const Offset step = steps[direction_of(move)];
        if (const int piece = piece_of(move); piece != 0) {
            state[piece - 1] = state[piece - 1] + step;
        } else {
            for (int other = 1; other < Capacity && other < pieces_; ++other)
                state[other - 1] = state[other - 1] - step;
        }
        return state;
    }

    Instance cells_;
    int pieces_ = 0;
    std::array<PairTable, most_pairs> tables_;
    std::vector<std::int16_t> spare_;
};

}  // namespace psearch::unlock
