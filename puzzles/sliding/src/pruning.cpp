#include "sliding/pruning.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "psearch/kernels/visited_shard.hpp"

namespace sliding {
namespace {

/// A walk of the blank.
struct Walk {
    std::uint8_t length = 0;
    std::uint8_t start = 0;
    std::uint32_t steps = 0;  // two bits a direction, the first lowest

    int direction(int i) const { return static_cast<int>(steps >> 2 * i & 3U); }
    Walk then(int direction) const {
        return {static_cast<std::uint8_t>(length + 1), start,
                steps | static_cast<std::uint32_t>(direction) << 2 * length};
    }
};

/// A dead end leads nowhere, so no move goes into one.
int useful_target(const Layout& layout, int cell, int direction) {
    const int target = layout.cells[cell].neighbours[direction];
    return target != nowhere && layout.way_out(target) == nowhere ? target : nowhere;
}

/// The walks whose last move leads to a board that an earlier walk has made, the shortest first.
std::vector<Walk> repeating_walks(const Layout& layout, int depth) {
    struct Reached {
        Labels board;
        int blank;
        Walk walk;
    };
    std::array<std::array<int, directions>, most_cells> targets{};
    for (int move = 0; move < layout.size() * directions; ++move) {
        targets[move / directions][move % directions] = useful_target(layout, move / directions, move % directions);
    }
    psearch::Memory memory(std::numeric_limits<std::size_t>::max());
    psearch::VisitedShard<Labels, char> seen;
    std::vector<Walk> repeats;
    std::vector<Reached> layer;
    std::vector<Reached> next;
    for (int start = 0; start < layout.size(); ++start) {
        layer.assign(1, {{}, start, {0, static_cast<std::uint8_t>(start), 0}});
        std::iota(layer[0].board.begin(), layer[0].board.end(), 0);
        std::vector<Reached> before;  // in a bipartite graph, a move leads to the layer before or the one after
        for (int length = 0; length < depth; ++length) {
            const std::size_t most = before.size() + 3 * layer.size() + 1;
            if (most > seen.capacity() || 64 * most < seen.capacity()) seen = {memory, most};
            seen.clear();
            for (const Reached& old : before) seen.add_new(old.board, psearch::hash_of(old.board), 0);
            next.clear();
            for (const Reached& from : layer) {
                for (int direction = 0; direction < directions; ++direction) {
                    Reached to{from.board, targets[from.blank][direction], from.walk.then(direction)};
                    const bool turns_back = length > 0 && direction == (from.walk.direction(length - 1) ^ 1);
                    if (to.blank == nowhere || (turns_back && length > 1)) continue;
                    std::swap(to.board[from.blank], to.board[to.blank]);
                    if (seen.find_or_add(to.board, psearch::hash_of(to.board), 0) != nullptr) {
                        repeats.push_back(to.walk);
                    } else if (length + 1 < depth) {
                        next.push_back(to);
                    }
                }
            }
            before.swap(layer);
            layer.swap(next);
        }
    }
    std::stable_sort(repeats.begin(), repeats.end(), [](Walk a, Walk b) { return a.length < b.length; });
    return repeats;
}

/// The forbidden walks as a trie with a root for each cell, and then as an Aho-Corasick automaton.
class Matcher {
  public:
    static constexpr int absent = -1;
    static constexpr int forbidden = -2;

    struct Node {
        int cell;
        std::array<int, directions> next{absent, absent, absent, absent};
        int suffix = absent;  // the node of its longest proper suffix
    };

    explicit Matcher(const Layout& layout) : layout_(layout) {
        for (int cell = 0; cell < layout.size(); ++cell) nodes.push_back({cell});
    }

    /// Shorter walks must come first.
    void forbid(Walk walk) {
        for (int skip = 1, cell = walk.start; skip < walk.length; ++skip) {
            int node = cell = layout_.cells[cell].neighbours[walk.direction(skip - 1)];
            for (int i = skip; i < walk.length && node >= 0; ++i) node = nodes[node].next[walk.direction(i)];
            if (node == forbidden) return;
        }
        int node = walk.start;
        for (int i = 0; i + 1 < walk.length; ++i) {
            const int direction = walk.direction(i);
            if (nodes[node].next[direction] == absent) {
                nodes[node].next[direction] = static_cast<int>(nodes.size());
                nodes.push_back({layout_.cells[nodes[node].cell].neighbours[direction]});
            }
            node = nodes[node].next[direction];
        }
        nodes[node].next[walk.direction(walk.length - 1)] = forbidden;
    }

    /// Fills in every move, and gives the nodes from the shallowest, which are also the most used.
    std::vector<int> complete() {
        std::vector<int> order(layout_.size());
        std::iota(order.begin(), order.end(), 0);
        for (std::size_t i = 0; i < order.size(); ++i) {
            Node& node = nodes[order[i]];
            for (int direction = 0; direction < directions; ++direction) {
                const int fallback = node.suffix == absent ? useful_target(layout_, node.cell, direction)
                                                           : nodes[node.suffix].next[direction];
                int& next = node.next[direction];
                if (next == absent) {
                    next = fallback;
                } else if (next != forbidden) {
                    nodes[next].suffix = fallback;
                    order.push_back(next);
                }
            }
        }
        return order;
    }

    std::vector<Node> nodes;

  private:
    const Layout& layout_;
};

}  // namespace

std::vector<Turn> learn_turns(const Layout& layout, int depth) {
    Matcher matcher(layout);
    for (const Walk walk : repeating_walks(layout, depth)) matcher.forbid(walk);
    const std::vector<int> order = matcher.complete();

    const auto count_of = [&](int node) {
        const auto& next = matcher.nodes[node].next;
        return static_cast<std::uint8_t>(std::count_if(next.begin(), next.end(), [](int to) { return to >= 0; }));
    };
    std::vector<int> first(order.size());
    int total = layout.size();
    for (const int node : order) total += count_of((first[node] = total, node));

    std::vector<Turn> turns;
    turns.reserve(total);
    const auto add = [&](int to, int move) {
        turns.push_back({first[to] - static_cast<int>(turns.size()), count_of(to), static_cast<Move>(move)});
    };
    for (int cell = 0; cell < layout.size(); ++cell) add(cell, 0);
    for (const int node : order) {
        for (int direction = 0; direction < directions; ++direction) {
            const int to = matcher.nodes[node].next[direction];
            if (to >= 0) add(to, matcher.nodes[node].cell * directions + direction);
        }
    }
    return turns;
}

const Turn* Pruning::start(int blank, std::uint64_t effort) const {
    // Two moves more cost about five times as much to learn. Each tier comes when that is a tenth of the work so far.
    // A still deeper machine loses in cache misses what it saves in nodes.
    constexpr std::array<int, tiers> depths{2, 6, 8, 10, 12, 14};
    int tier = 0;
    for (double due = 0.8 * std::pow(layout_.size(), 3.5); tier + 1 < tiers && static_cast<double>(effort) >= due;
         due *= 5) {
        ++tier;
    }
    std::call_once(learnt_[tier], [&] { machines_[tier] = learn_turns(layout_, depths[tier]); });
    return &machines_[tier][blank];
}

}  // namespace sliding
