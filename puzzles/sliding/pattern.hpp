// A pattern: a sliding game with only some of its tiles, as an abstraction for the engine's pattern databases.
//
// A key is which cells hold the pattern's tiles, their order, and the blank's cell. A move changes it with a few bit
// operations and one look-up. Dead ends are left out: in a solvable board their tiles are as good as home.
#pragma once

#include <map>
#include <memory>
#include <span>

#include "sliding/arrangements.hpp"
#include "sliding/layout.hpp"
#include "sliding/placements.hpp"

namespace sliding {

/// The tables that rank keys. They take a while to make and should stay in the caches, so a recipe's patterns share
/// them where they have equally many tiles.
struct RankingTables {
    std::map<std::pair<unsigned, BlankTracking>, Placements> placements;
    std::map<std::string, Arrangements> arrangements;
};

/// A digest of the sliding puzzles' source. It is in a pattern's identity, so changed code never gets an old table.
extern const int revision;

class Pattern {
  public:
    using Key = std::uint64_t;
    static constexpr bool bipartite = true;
    static constexpr bool self_describing = true;

    Pattern(const Layout& layout, const PatternSpec& spec, std::shared_ptr<RankingTables> ranking);

    std::string identity() const { return identity_; }
    void prepare(psearch::Memory& memory);

    std::uint64_t size() const { return placements_->count() * arrangements_->count(); }
    /// A placement's moves are worked out anew at each depth at which it has entries.
    std::uint64_t work() const {
        return size() +
               placements_->count() * std::min(arrangements_->count(), 8U) * (blank_ == BlankTracking::cell ? 5 : 30);
    }
    Key goal() const { return goal_; }
    Key project(Labels labels) const;
    bool counts(int label) const { return label < most_labels && counted_[label] != 0; }

    std::uint64_t rank(Key key) const {
        return placements_->rank(tiles_of(key), key >> blank_shift) * arrangements_->count() + order_of(key);
    }

    Key advance(Key key, Move move, int label) const {
        const TileMove& tile_move = tile_moves_[move];
        const CellSet counted = counted_[label];
        if (((counted | blank_counts_) & tile_move.cells) == 0) [[unlikely]] {
            return key;
        }
        const CellSet tiles = tiles_of(key) ^ (tile_move.cells & counted);
        const std::uint16_t* orders = arrangements_->after_move(std::popcount(key & counted & tile_move.below_from),
                                                                std::popcount(tiles & counted & tile_move.below_to));
        return make_key(tiles, orders[order_of(key)], tile_move.from);
    }

    /// Ranks that share a placement have the same moves, and their neighbours lie close together.
    template <class Visit>
    void expand(std::span<const std::uint64_t> ranks, Visit&& visit) const {
        const std::uint64_t orders = arrangements_->count();
        while (!ranks.empty()) {
            const std::uint64_t placement = ranks[0] / orders;
            const std::uint64_t base = placement * orders;
            std::size_t count = 1;
            while (count < ranks.size() && ranks[count] < base + orders) ++count;
            const auto [tiles, blank] = placements_->unrank(placement);
            for (CellSet free = blank; free != 0; free &= free - 1) {
                const unsigned to = std::countr_zero(free);
                for (CellSet near = placements_->adjacent(to) & (blank_ == BlankTracking::cell ? ~CellSet{0} : tiles);
                     near != 0; near &= near - 1) {
                    const unsigned from = std::countr_zero(near);
                    const CellSet counted = -(tiles >> from & 1U);
                    const CellSet moved = tiles ^ ((bit(from) | bit(to)) & counted);
                    const std::uint64_t next_base = placements_->rank(moved, from) * orders;
                    const std::uint16_t* next_order =
                        arrangements_->after_move(count_below(tiles & counted, from), count_below(moved & counted, to));
                    for (const std::uint64_t rank : ranks.first(count)) visit(next_base + next_order[rank - base]);
                }
            }
            ranks = ranks.subspan(count);
        }
    }

  private:
    static constexpr unsigned order_shift = 40;
    static constexpr unsigned blank_shift = 56;

    /// The cells that a move takes a tile between, in the pattern's own numbering of the cells.
    struct TileMove {
        CellSet cells;  // both ends; none for a move into or out of a dead end
        CellSet below_from;
        CellSet below_to;
        Key from;
    };

    static CellSet tiles_of(Key key) { return key & (bit(order_shift) - 1); }
    static std::uint16_t order_of(Key key) { return static_cast<std::uint16_t>(key >> order_shift); }
    static Key make_key(CellSet tiles, Key order, Key blank) {
        return tiles | order << order_shift | blank << blank_shift;
    }

    const Placements* placements_ = nullptr;
    const Arrangements* arrangements_ = nullptr;
    BlankTracking blank_;
    CellSet blank_counts_;                        // all ones if a move of a tile outside the pattern changes the key
    std::array<CellSet, most_labels> counted_{};  // all ones for the pattern's own labels
    std::array<TileMove, most_moves> tile_moves_{};

    std::array<std::uint8_t, most_labels> class_of_{};
    const Layout* layout_;
    std::shared_ptr<RankingTables> ranking_;
    std::vector<int> place_of_;  // each cell's number in the pattern; a dead end has its neighbour's
    std::string identity_;
    Key goal_ = 0;
};

}  // namespace sliding
