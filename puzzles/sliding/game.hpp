// A sliding game as a state space. A board is one word, with a field of a few bits for each cell.
#pragma once

#include <bit>

#include "psearch/domain/abstraction.hpp"
#include "sliding/move_pruning.hpp"
#include "sliding/pattern.hpp"
#include "sliding/rules.hpp"

namespace sliding {

using WideWord = __uint128_t;

inline int bits_per_cell(const Rules& rules) { return std::bit_width(static_cast<unsigned>(rules.labels - 1)); }

template <class Word>
Word pack(const Labels& labels, int cells, int bits) {
    Word word = 0;
    for (int cell = cells; cell-- != 0;) word = word << bits | labels[cell];
    return word;
}

template <class Word>
Labels unpack(Word word, int cells, int bits) {
    Labels labels{};
    for (int cell = 0; cell < cells; ++cell, word >>= bits) labels[cell] = word & ((1U << bits) - 1);
    return labels;
}

template <class Word>
class Game {
  public:
    using State = Word;
    using Move = sliding::Move;
    using Memo = std::uint8_t;
    using Trail = psearch::MovePruning<Move>::Trail;

    static constexpr auto preferred = psearch::Algorithm::ida;
    static constexpr bool sparse = true;
    static constexpr std::string_view heuristic_name = "manhattan";
    static constexpr auto table_names = sliding::table_names;

    /// The rules must outlive it.
    explicit Game(const Rules& rules)
        : rules_(rules),
          cells_(rules.layout.size()),
          bits_(bits_per_cell(rules)),
          field_((1U << bits_) - 1),
          goal_(pack<Word>(rules.goal(), cells_, bits_)),
          pruning_(make_move_pruning(rules.layout)) {
        for (int cell = 0; cell < cells_; ++cell) {
            lowest_bits_ |= Word{1} << cell * bits_;
            cell_of_bit_[cell * bits_ + bits_ - 1] = cell;
            for (int move = cell * directions; move < (cell + 1) * directions; ++move) add_move(cell, move);
        }
        highest_bits_ = lowest_bits_ << (bits_ - 1);
    }

    State goal() const { return goal_; }
    bool is_goal(State state) const { return state == goal_; }
    bool solvable(State state) const { return rules_.solvable(labels(state)); }
    Labels labels(State state) const { return unpack(state, cells_, bits_); }
    psearch::Picture draw(State state) const { return rules_.draw(labels(state)); }
    const std::string& name(Move move) const { return rules_.layout.direction_names[move % directions]; }

    Move inverse(Move move) const { return effects_[move].inverse; }
    /// The label of the tile that a move slides.
    int piece(State state, Move move) const { return static_cast<int>(state >> effects_[move].tile_shift) & field_; }

    template <class Visit>
    void successors(State state, Visit&& visit) const {
        const LegalMoves& legal = legal_moves_[blank_of(state)];
        for (int i = 0; i < legal.count; ++i) visit(legal.moves[i], after(state, legal.moves[i]));
    }

    bool play(State& state, Move move) const {
        const MoveEffect& effect = effects_[move];
        if (effect.change == 0 || (static_cast<int>(state >> effect.blank_shift) & field_) != 0) return false;
        state = after(state, move);
        return true;
    }

    Trail trail(State state, std::uint64_t effort) const { return pruning_.trail(effort, blank_of(state)); }

    template <class Visit>
    void branches(State state, Trail trail, Visit&& visit) const {
        pruning_.for_each_move(trail, [&](Move move, Trail next) { visit(move, after(state, move), next); });
    }

    /// The Manhattan distance: the sum of the tiles' distances from their homes, the cells that they have in the goal.
    Memo memo(State state) const {
        Memo sum = 0;
        for (int cell = 0; cell < cells_; ++cell, state >>= bits_) {
            const int label = static_cast<int>(state) & field_;
            sum += label == 0 ? 0 : rules_.distance(label, cell);
        }
        return sum;
    }
    Memo memo(Memo sum, State from, Move move, State /*to*/) const {
        return sum + distance_changes_[move][piece(from, move)];
    }
    psearch::Cost estimate(Memo sum) const { return sum; }

    /// A little over half of the board: a move in the rest keeps a state on its rank. With less, ranks fill unevenly.
    std::uint64_t locality(State state) const { return static_cast<std::uint64_t>(state >> (cells_ * 7 / 16 * bits_)); }

    struct PatternOfGame : Pattern {
        Key project(State state) const { return Pattern::project(game->labels(state)); }
        const Game* game;
    };

    psearch::Recipe<PatternOfGame> tables(int level) const {
        psearch::Recipe<PatternOfGame> recipe;
        const auto ranking = std::make_shared<RankingTables>();
        for (const std::vector<PatternSpec>& sum : rules_.layout.pattern_sums(level)) {
            recipe.emplace_back();
            for (const PatternSpec& spec : sum) recipe.back().push_back({Pattern(rules_.layout, spec, ranking), this});
        }
        return recipe;
    }

  private:
    struct MoveEffect {
        Word change = 0;  // to the board, for each unit of the tile's label; 0 if there is no such move
        std::uint8_t tile_shift = 0;
        std::uint8_t blank_shift = 0;
        Move inverse = 0;
    };
    struct LegalMoves {
        std::array<Move, directions> moves{};
        int count = 0;
    };

    void add_move(int blank, int move) {
        const int tile = rules_.layout.target(move);
        if (tile == nowhere) return;
        effects_[move] = {(Word{1} << blank * bits_) - (Word{1} << tile * bits_),
                          static_cast<std::uint8_t>(tile * bits_), static_cast<std::uint8_t>(blank * bits_),
                          static_cast<Move>(tile * directions + (move % directions ^ 1))};
        legal_moves_[blank].moves[legal_moves_[blank].count++] = move;
        for (int label = 1; label < rules_.labels; ++label) {
            distance_changes_[move][label] =
                static_cast<std::int8_t>(rules_.distance(label, blank) - rules_.distance(label, tile));
        }
    }

    State after(State state, Move move) const {
        return state + effects_[move].change * static_cast<unsigned>(piece(state, move));
    }

    /// The blank's cell, which is the field that is 0. Subtracting 1 from every field borrows first from that one.
    int blank_of(State state) const {
        const Word borrowed = (state - lowest_bits_) & ~state & highest_bits_;
        const auto low = static_cast<std::uint64_t>(borrowed);
        if (sizeof(Word) == sizeof low || low != 0) return cell_of_bit_[std::countr_zero(low)];
        return cell_of_bit_[64 + std::countr_zero(static_cast<std::uint64_t>(WideWord{borrowed} >> 64U))];
    }

    const Rules& rules_;
    int cells_;
    int bits_;
    int field_;
    Word goal_;
    Word lowest_bits_ = 0;
    Word highest_bits_ = 0;
    std::array<std::uint8_t, 129> cell_of_bit_{};
    std::array<LegalMoves, most_cells> legal_moves_{};
    std::array<MoveEffect, 256> effects_{};
    std::array<std::array<std::int8_t, most_labels>, most_moves> distance_changes_{};
    psearch::MovePruning<Move> pruning_;
};

}  // namespace sliding
