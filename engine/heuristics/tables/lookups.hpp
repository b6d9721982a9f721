// A recipe's tables as a heuristic. See heuristics/heuristic.hpp for the form.
//
// A look-up misses the caches, so it is split: one loop over a block of nodes computes ranks and prefetches, and a
// second reads. The sums are taken one after another, and a node that one cuts off is spared the rest.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>

#include "psearch/base/buffer.hpp"
#include "psearch/base/bytes.hpp"
#include "psearch/domain/abstraction.hpp"
#include "psearch/heuristics/tables/table.hpp"

namespace psearch {

template <Tabled S>
class Lookups {
    using State = typename S::State;
    using Move = typename S::Move;
    using A = AbstractionOf<S>;
    static_assert(Abstraction<A, State>, "psearch: an abstraction needs Key, identity, size, project, goal and rank");
    static constexpr bool tracked = Tracked<A, S>;

  public:
    static constexpr bool packable = tracked && requires { requires A::bipartite; };

    struct TrackedMemo {
        std::array<typename A::Key, most_lookups> keys;
        std::array<std::uint8_t, most_lookups> values;
        Move move;
        std::uint8_t piece;
        std::uint8_t estimate;
    };
    struct ProjectedMemo {
        std::array<std::uint8_t, most_lookups> values;
        std::uint8_t estimate;
    };
    using Memo = std::conditional_t<tracked, TrackedMemo, ProjectedMemo>;

    /// One table for each abstraction, in order. The recipe must outlive this.
    Lookups(const Recipe<A>& recipe, std::span<const Table> tables) {
        unsigned count = 0;
        for (const std::vector<A>& abstractions : recipe) {
            Sum& sum = sums_.emplace_back(Sum{count, count, 0, {}});
            sum.owners.fill(count);
            for (const A& abstraction : abstractions) {
                terms_.at(count) = {&abstraction, tables[count]};
                sum.mask |= std::uint64_t{0xff} << 8 * count;
                if constexpr (tracked) {
                    for (int piece = 0; piece < 256; ++piece) {
                        if (abstraction.counts(piece)) sum.owners[piece] = count;
                    }
                }
                sum.last = ++count;
            }
        }
    }

    Memo start(const State& state) const {
        Memo memo{};
        for (const Sum& sum : sums_) {
            for (unsigned i = sum.first; i < sum.last; ++i) {
                const typename A::Key key = terms_[i].abstraction->project(state);
                if constexpr (tracked) memo.keys[i] = key;
                memo.values[i] = distance(terms_[i], terms_[i].abstraction->rank(key));
            }
            memo.estimate = std::max(memo.estimate, total(sum, memo));
        }
        return memo;
    }

    /// Completes the nodes' memos, drops those whose f is above the threshold, and gives the least such f.
    template <class Node>
    Cost finish(Buffer<Node>& nodes, Cost threshold) const {
        Cost cut = infinite;
        Node* out = nodes.begin();
        for (std::size_t first = 0; first < nodes.size(); first += group) {
            std::array<Node*, group> live;
            std::size_t count = std::min(group, nodes.size() - first);
            std::iota(live.begin(), live.begin() + count, &nodes[first]);
            for (const Sum& sum : sums_) count = apply(sum, std::span(live.data(), count), threshold, cut);
            for (std::size_t i = 0; i < count; ++i) *out++ = *live[i];
        }
        nodes.resize(out - nodes.begin());
        return cut;
    }

  private:
    static constexpr std::size_t group = 640;

    struct Term {
        const A* abstraction = nullptr;
        Table table;
    };
    struct Sum {
        unsigned first;
        unsigned last;
        std::uint64_t mask;                    // its bytes of Memo::values
        std::array<std::uint8_t, 256> owners;  // the term that a piece's move changes
    };

    /// Adds the sum's bytes of the memo with one multiplication, which collects all eight in the top byte.
    /// A sum beyond 255 wraps around, to a value that is still a lower bound.
    static std::uint8_t total(const Sum& sum, const Memo& memo) {
        return (load<std::uint64_t>(memo.values.data()) & sum.mask) * 0x0101010101010101 >> 56U;
    }

    /// A look-up on its way.
    struct Probe {
        const std::uint8_t* entry;
        std::uint8_t term;
        std::uint8_t bit;     // of a packed entry
        std::uint8_t packed;  // all ones or none; a sum may mix both kinds, so this takes the place of a branch
        bool moved;

        /// The entry's distance, given the parent's. A packed entry holds bit 1 of a distance that is one more or one
        /// less. With a parent at 5, say, that is 6 (110) or 4 (100), and the bit tells which.
        std::uint8_t read(unsigned parent) const {
            const unsigned byte = *entry;
            if (!packable) return byte;
            const unsigned stored_bit = (byte >> bit) << 1U;  // moved to bit 1
            const unsigned further = parent + 1;
            const unsigned unpacked =
                further - ((stored_bit ^ further) & 2U);  // 2 less if its bit 1 is not the stored one
            return byte ^ ((byte ^ unpacked) & packed);   // `unpacked` if the table is packed, and else `byte`
        }
    };

    void advance(const Sum& sum, Memo& memo, Probe& probe) const {
        const std::uint8_t term = sum.owners[memo.piece];
        const typename A::Key key = terms_[term].abstraction->advance(memo.keys[term], memo.move, memo.piece);
        probe.term = term;
        probe.moved = !same(key, std::exchange(memo.keys[term], key));
    }

    void aim(const Memo& memo, Probe& probe) const {
        const auto& [abstraction, table] = terms_[probe.term];
        const std::uint64_t rank = abstraction->rank(memo.keys[probe.term]);
        const std::uint8_t packed = -static_cast<int>(packable && table.packed);
        const std::uint8_t* entry = table.data + (rank >> (packed & 3U));
        fetch_ahead(entry);
        probe.entry = entry;
        probe.bit = rank % 8;
        probe.packed = packed;
    }

    /// Keeps the live nodes that this sum does not cut off, and gives their number.
    template <class Node>
    [[gnu::flatten]] std::size_t apply(const Sum& sum, std::span<Node*> live, Cost threshold, Cost& least_cut) const {
        std::size_t kept = 0;
        // `excess` is the least f - threshold - 1 of the nodes that are cut off. For the others that is negative, and
        // so as an unsigned number too large to be the least: a minimum with no branch.
        auto excess = static_cast<unsigned>(least_cut - threshold - 1);
        const auto judge = [&](Node* node, std::uint8_t estimate) {
            const Cost over = node->g + estimate - threshold - 1;
            node->memo.estimate = std::max(node->memo.estimate, estimate);
            excess = std::min(excess, static_cast<unsigned>(over));
            live[kept] = node;
            kept += over < 0;
        };
        if constexpr (tracked) {
            // Three short loops overlap their cache misses better than one long one.
            std::array<Probe, group> probes;
            for (std::size_t i = 0; i < live.size(); ++i) advance(sum, live[i]->memo, probes[i]);
            for (std::size_t i = 0; i < live.size(); ++i) aim(live[i]->memo, probes[i]);
            for (std::size_t i = 0; i < live.size(); ++i) {
                Memo& memo = live[i]->memo;
                const std::uint8_t before = memo.values[probes[i].term];
                const std::uint8_t after = probes[i].moved ? probes[i].read(before) : before;
                const std::uint8_t estimate = total(sum, memo) + after - before;
                memo.values[probes[i].term] = after;
                judge(live[i], estimate);
            }
        } else {
            std::array<const std::uint8_t*, group> entries;
            for (unsigned term = sum.first; term < sum.last; ++term) {
                const auto& [abstraction, table] = terms_[term];
                for (std::size_t i = 0; i < live.size(); ++i) {
                    entries[i] = table.data + abstraction->rank(abstraction->project(live[i]->state));
                    fetch_ahead(entries[i]);
                }
                for (std::size_t i = 0; i < live.size(); ++i) live[i]->memo.values[term] = *entries[i];
            }
            for (Node* node : live) judge(node, total(sum, node->memo));
        }
        least_cut = static_cast<Cost>(excess) + threshold + 1;
        return kept;
    }

    /// The distance of a state that has no parent. In a packed table it is found by walking to the goal and counting
    /// the steps. The stored bits show which neighbour is nearer only if the distance's lowest bit is known, so both
    /// values are tried. With the wrong one the walk leads away from the goal, until no neighbour is further.
    static std::uint8_t distance(const Term& term, std::uint64_t rank) {
        if (!packable || !term.table.packed) return term.table.data[rank];
        constexpr auto stuck = ~std::uint64_t{0};
        const std::uint64_t goal = term.abstraction->rank(term.abstraction->goal());
        const auto bit = [&](std::uint64_t at) { return term.table.data[at / 8] >> at % 8 & 1U; };
        for (const unsigned lowest : {0U, 1U}) {
            std::uint64_t at = rank;
            for (unsigned steps = 0; at != stuck && steps < Table::far; ++steps) {
                if (at == goal) return steps;
                const std::uint64_t from = std::exchange(at, stuck);
                const unsigned below = (2 * bit(rank) + lowest - steps - 1) >> 1U & 1U;
                for_each_neighbour(*term.abstraction, {&from, 1},
                                   [&](std::uint64_t next) { at = bit(next) == below ? next : at; });
            }
        }
        return Table::far / 2;  // it has no solution, so any bound is right
    }

    std::array<Term, most_lookups> terms_;
    std::vector<Sum> sums_;
};

template <Tabled S>
struct TableHeuristic {
    using Memo = typename Lookups<S>::Memo;
    static constexpr bool incremental = true;
    static constexpr bool staged = true;

    const S* space = nullptr;
    const Lookups<S>* lookups = nullptr;

    Memo start(const typename S::State& state) const { return lookups->start(state); }
    void step(const Memo& memo, const typename S::State& from, typename S::Move move, const typename S::State& /*to*/,
              Memo& child) const {
        if constexpr (Tracked<AbstractionOf<S>, S>) {
            child.keys = memo.keys;
            child.values = memo.values;
            child.move = move;
            child.piece = static_cast<std::uint8_t>(space->piece(from, move));
        }
        child.estimate = 0;
    }
    template <class Node>
    Cost finish(Buffer<Node>& nodes, Cost threshold) const {
        return lookups->finish(nodes, threshold);
    }
    Cost value(const Memo& memo) const { return memo.estimate; }
};

}  // namespace psearch
