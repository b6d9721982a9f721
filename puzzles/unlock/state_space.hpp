// The state space of one instance: its moves and goal test, and its heuristics as the engine asks for them.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "psearch/domain/picture.hpp"
#include "unlock/lower_bounds.hpp"
#include "unlock/pieces/instance.hpp"
#include "unlock/pieces/moves.hpp"

namespace psearch::unlock {

/// For up to `Capacity` pieces.
template <int Capacity>
class UnlockSpace {
  public:
    /// How far each piece but the first has moved, less how far the first has. Unused entries stay zero.
    using State = std::array<Offset, Capacity - 1>;
    using Move = unlock::Move;
    /// The sleep set: moves that, while they stay legal, lead only where another order of the same moves leads.
    using Trail = MoveSet;

    static constexpr std::string_view heuristic_name = "pairs";
    static constexpr std::string_view sharpened_name = "plans";

    void set(const Instance& instance, Memory& memory = Memory::unlimited()) {
        cells_ = instance;
        if (std::exchange(pieces_, count_pieces(instance)) != count_pieces(instance)) list_changes();
        bounds_.set(instance, memory);
    }

    bool is_goal(const State& state) const {
        const Positions positions = positions_of(state);
        int distances = 0;
        for_each_table(positions,
                       [&](Pair, const PairTable& table, Offset offset) { distances |= table.distance(offset); });
        return distances == 0;
    }

    template <class Visit>
    void successors(const State& state, Visit&& visit) const {
        for_each_move(legal_moves(state), [&](Move move) { visit(move, after(state, move)); });
    }

    bool play(State& state, Move move) const {
        if (piece_of(move) >= pieces_ || !has(legal_moves(state), move)) return false;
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
        for_each_move(legal & ~asleep, [&](Move move) {
            visit(move, after(state, move), asleep | only(inverse(move)));
            asleep |= only(move);
        });
    }

    Cost heuristic(const State& state) const {
        const Positions positions = positions_of(state);
        if (Capacity > 3 || bounds_.has_triples())
            return bounds_.from_tables({positions.data(), positions.data() + pieces_});
        std::array<int, count_pairs(Capacity)> distances{};
        for_each_table(positions, [&](Pair pair, const PairTable& table, Offset offset) {
            distances[pair.index()] = table.distance(offset);
        });
        return bound_from_three_pairs(distances[0], distances[1], distances[2]);
    }

    bool sharpen(double seconds, Memory& memory) { return bounds_.build_tables(seconds * work_per_second, memory); }
    bool deliberates() const { return bounds_.has_operator_counting(); }

    template <class Visit>
    Finding deliberate(const State& state, const Inquiry& inquiry, Visit&& visit) const {
        const Positions positions = positions_of(state);
        const MoveSelection selection =
            bounds_.select_moves({positions.data(), positions.data() + pieces_}, legal_moves(state), inquiry);
        for_each_move(selection.moves, [&](Move move) { visit(move, after(state, move)); });
        return selection.finding;
    }

    std::string name(Move move) const { return std::to_string(piece_of(move) + 1) + "RLUD"[direction_of(move)]; }

    Picture draw(const State& state, std::span<const Move> played) const {
        Offset first;
        for (const Move move : played) {
            if (piece_of(move) == 0) first = first + steps[direction_of(move)];
        }
        const Positions positions = positions_of(state);
        Picture picture;
        for (const PieceCell& cell : cells_) {
            const Offset moved = first + positions[cell.piece];
            picture.push_back(
                {double(cell.x + moved.x), double(-cell.y - moved.y), cell.piece, std::to_string(cell.piece + 1)});
        }
        return picture;
    }

  private:
    /// How far each piece has moved, relative to the first.
    using Positions = std::array<Offset, Capacity>;

    static Positions positions_of(const State& state) {
        Positions positions;
        std::copy(state.begin(), state.end(), positions.begin() + 1);
        return positions;
    }

    template <class Visit>
    void for_each_table(const Positions& positions, Visit visit) const {
        for_each_pair(std::min(pieces_, Capacity), [&](Pair pair) {
            visit(pair, bounds_.table(pair), positions[pair.second] - positions[pair.first]);
        });
    }

    MoveSet legal_moves(const State& state) const {
        MoveSet blocked = 0;
        for_each_table(positions_of(state), [&](Pair pair, const PairTable& table, Offset offset) {
            const MoveSet second = table.blocked(offset);
            // Where the second piece cannot go, the first cannot go the opposite way.
            const MoveSet first = (second & 0b0101U) << 1U | (second & 0b1010U) >> 1U;
            blocked |= first << (directions * pair.first) | second << (directions * pair.second);
        });
        return ~blocked & ~MoveSet{0} >> (directions * (most_pieces - pieces_));
    }

    /// Whole states are added, since reading one back soon after writing a part of it would stall.
    State after(const State& state, Move move) const {
        State next;
        for (int i = 0; i < Capacity - 1; ++i) next[i] = state[i] + changes_[move][i];
        return next;
    }

    /// What each move adds to a state. A move of the first piece shifts all the others the opposite way.
    void list_changes() {
        changes_ = {};
        for (int piece = 1; piece < pieces_ && piece < Capacity; ++piece) {
            for (int direction = 0; direction < directions; ++direction) {
                changes_[piece * directions + direction][piece - 1] = steps[direction];
                changes_[direction][piece - 1] = steps[opposite(direction)];
            }
        }
    }

    Instance cells_;
    int pieces_ = 0;
    std::array<State, std::size_t{Capacity} * directions> changes_{};  // by move
    LowerBounds bounds_;
};

}  // namespace psearch::unlock
