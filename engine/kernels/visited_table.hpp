// The concurrent hash map of visited states, sharded by the hash's high bits.
//
// Nodes are offered in groups. A thread sorts its group by shard, so it takes each lock once for many nodes, and
// prefetches ahead of itself. A shard grows alone, under its lock. The shards start at staggered sizes, so they grow
// at different times and the bytes a key stay level. A small table is a single shard with no locks.
#pragma once

#include <atomic>
#include <cmath>
#include <mutex>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "psearch/base/buffer.hpp"
#include "psearch/base/clock.hpp"
#include "psearch/domain/types.hpp"
#include "psearch/kernels/visited_shard.hpp"

namespace psearch {

/// `Value` has `cost()`. A node has `state`, and `entry()` that gives its Value.
template <class Key, class Value>
class VisitedTable {
    using Shard = VisitedShard<Key, Value>;

  public:
    /// One thread's working space.
    struct alignas(64) Scratch {
        explicit Scratch(Memory& memory) : hashes(memory), order(memory), kept(memory) {}

        Buffer<std::uint64_t> hashes;
        Buffer<std::uint32_t> order;
        Buffer<bool> kept;
        std::vector<std::uint32_t> ends;
    };

    /// It has sixteen shards for each thread that can run at once. More would cost time, as each lock covers fewer
    /// nodes.
    VisitedTable(Memory& memory, int threads) : memory_(memory), split_bits_(std::bit_width(16U * threads - 1)) {}

    /// Enters each node whose state is new or is now reached more cheaply, and removes the others from `nodes`.
    /// With `concurrent`, after `split`, threads may call this at once. All other members are for one thread at a time,
    /// though any number may look up while none writes.
    template <class Node>
    [[gnu::flatten]] void keep_cheaper(Buffer<Node>& nodes, Scratch& scratch, bool concurrent) {
        if (bits_ == 0) make_room(nodes.size());
        if (bits_ == 0) {
            Shard& shard = shards_[0].shard;
            return nodes.keep_if([&](const Node& node) { return offer(shard, node, hash_of(node.state)); });
        }
        prepare(nodes, scratch, concurrent);
        for (std::size_t at = 0; at < nodes.size();) {
            const std::size_t shard = shard_of(scratch.hashes[scratch.order[at]]);
            const std::unique_lock held = concurrent ? lock(shard) : std::unique_lock<std::mutex>();
            const std::size_t end = concurrent ? scratch.ends[shard] : nodes.size();
            offer_range(nodes, scratch, std::exchange(at, end), end);
        }
        const bool* kept = scratch.kept.begin();
        nodes.keep_if([&](const Node& /*node*/) { return *kept++; });
    }

    void prefetch(const Key& key) const {
        if (!shards_.empty()) prefetch_hash(hash_of(key));
    }

    std::optional<Value> find(const Key& key) const {
        if (shards_.empty()) return std::nullopt;
        const std::uint64_t hash = hash_of(key);
        const char* value = shards_[shard_of(hash)].shard.find(key, hash << bits_);
        return value == nullptr ? std::nullopt : std::optional(load<Value>(value));
    }

    std::size_t size() const {
        return std::accumulate(shards_.begin(), shards_.end(), std::size_t{0},
                               [](std::size_t sum, const LockedShard& locked) { return sum + locked.shard.size(); });
    }

    /// Keeps the memory only if it is little and was well used, so that the next small search finds it quickly cleared.
    void clear() {
        if (bits_ == 0 && !shards_.empty() && shards_[0].shard.capacity() <= 8 * std::max(size(), first_capacity)) {
            return shards_[0].shard.clear();
        }
        shards_.clear();
        bits_ = 0;
    }

    /// Goes from one shard to many, with room for at least `expected` keys.
    [[gnu::noinline]] void split(std::size_t expected = 0) {
        if (bits_ != 0) return;
        const std::size_t count = std::size_t{1} << split_bits_;
        const auto for_each_key = [&](auto&& visit) {
            if (shards_.empty()) return;
            shards_[0].shard.for_each([&](const Key& key, const Value& value) {
                const std::uint64_t hash = hash_of(key);
                visit(hash >> (64 - split_bits_), key, hash << split_bits_, value);
            });
        };
        std::vector<std::size_t> needed(count);
        for_each_key([&](std::size_t i, const auto&... /*entry*/) { ++needed[i]; });

        // All is allocated first, so that running out of memory leaves the table as it was.
        const std::size_t share = std::max(expected, size()) / count + first_capacity;
        std::vector<LockedShard> many(count);
        std::vector<PrefetchHint> hints(count);
        for (std::size_t i = 0; i < count; ++i) {
            const double stagger = expected == 0 ? static_cast<double>(i) / static_cast<double>(count) : 0;
            const auto capacity = static_cast<std::size_t>(static_cast<double>(share) * std::pow(growth, stagger));
            many[i].shard = Shard(memory_, std::max(capacity, needed[i]));
        }
        for_each_key([&](std::size_t i, const auto&... entry) { many[i].shard.add_new(entry...); });
        shards_.swap(many);
        hints_.swap(hints);
        bits_ = split_bits_;
        for (std::size_t i = 0; i < count; ++i) publish(i);
    }

    /// Makes room for about `expected` keys, and drops those that cost less than `least_cost`.
    void rebuild(std::size_t expected, Cost least_cost = 0) {
        if (expected < most_unsplit && least_cost == 0) return;
        split(expected);
        for (std::size_t i = 0; i < shards_.size(); ++i) {
            const std::size_t share = expected / shards_.size() + first_capacity;
            if (least_cost > 0 || shards_[i].shard.capacity() < share) resize(i, share, least_cost);
        }
    }

  private:
    static constexpr std::size_t first_capacity = 128;
    static constexpr std::size_t most_unsplit = 1 << 15;
    static constexpr std::size_t prefetch_distance = 64;
    static constexpr double growth = 1.5;

    struct alignas(64) LockedShard {
        Shard shard;
        std::mutex mutex;
        std::atomic<bool> growing = false;
    };

    /// Where to prefetch without the lock. It is seldom written, and a stale address does no harm.
    struct PrefetchHint {
        std::atomic<const typename Shard::Bucket*> buckets = nullptr;
        std::atomic<std::size_t> count = 0;
    };

    std::size_t shard_of(std::uint64_t hash) const { return hash >> 32U >> (32 - bits_); }

    void publish(std::size_t i) {
        hints_[i].buckets.store(shards_[i].shard.buckets(), std::memory_order_relaxed);
        hints_[i].count.store(shards_[i].shard.bucket_count(), std::memory_order_relaxed);
    }

    void prefetch_hash(std::uint64_t hash) const {
        const PrefetchHint& hint = hints_[shard_of(hash)];
        Shard::prefetch(hint.buckets.load(std::memory_order_relaxed) +
                        scale(hash << bits_, hint.count.load(std::memory_order_relaxed)));
    }

    void make_room(std::size_t more) {
        if (shards_.empty()) {
            // Hints first: running out of memory in between must not leave a shard without one.
            hints_ = std::vector<PrefetchHint>(1);
            shards_ = std::vector<LockedShard>(1);
        }
        const Shard& shard = shards_[0].shard;
        const std::size_t needed = shard.size() + more;
        if (needed <= shard.capacity() && shard.capacity() != 0) return;
        if (needed > most_unsplit) return split();
        resize(0, std::max(first_capacity, 3 * needed));
    }

    [[gnu::noinline, gnu::flatten]] void resize(std::size_t i, std::size_t capacity, Cost least_cost = 0) {
        Shard& old = shards_[i].shard;
        std::size_t surviving = old.size();
        if (least_cost > 0 && surviving > capacity) {
            old.for_each([&](const Key& /*key*/, const Value& value) { surviving -= value.cost() < least_cost; });
        }
        Shard next(memory_, std::max(capacity, surviving + 1));
        old.for_each([&, bits = bits_](const Key& key, const Value& value) {
            if (value.cost() >= least_cost) next.add_new(key, hash_of(key) << bits, value);
        });
        old = std::move(next);
        publish(i);
    }

    void grow(std::size_t i) {
        shards_[i].growing.store(true, std::memory_order_relaxed);
        resize(i, static_cast<std::size_t>(static_cast<double>(shards_[i].shard.capacity()) * growth) + 1);
        shards_[i].growing.store(false, std::memory_order_relaxed);
    }

    Shard& with_room(std::size_t i) {
        Shard& shard = shards_[i].shard;
        if (shard.size() == shard.capacity()) [[unlikely]] {
            grow(i);
        }
        return shard;
    }

    template <class Node>
    static bool offer(Shard& shard, const Node& node, std::uint64_t hash) {
        const Value value = node.entry();
        char* known = shard.find_or_add(node.state, hash, value);
        if (known == nullptr) return true;
        if (load<Value>(known).cost() <= value.cost()) return false;
        std::memcpy(known, &value, sizeof value);
        return true;
    }

    /// Hashes the nodes, chooses their order, and prefetches for the first.
    template <class Node>
    void prepare(const Buffer<Node>& nodes, Scratch& scratch, bool by_shard) const {
        const std::size_t count = nodes.size();
        scratch.kept.resize(count);
        scratch.hashes.resize(count + 1);
        scratch.order.resize(count);
        for (std::size_t i = 0; i < count; ++i) scratch.hashes[i] = hash_of(nodes[i].state);
        by_shard ? sort_by_shard(count, scratch) : std::iota(scratch.order.begin(), scratch.order.end(), 0);
        prefetch_burst(scratch, 0);
    }

    /// Prefetches that miss the TLB overlap only if they are close together.
    void prefetch_burst(const Scratch& scratch, std::size_t first) const {
        const std::size_t last = std::min(first + prefetch_distance, scratch.order.size());
        for (std::size_t at = first; at < last; ++at) prefetch_hash(scratch.hashes[scratch.order[at]]);
    }

    /// A node that must look beyond the prefetched buckets would stall, so it is put off to the end of the range.
    template <class Node>
    void offer_range(const Buffer<Node>& nodes, Scratch& scratch, std::size_t first, std::size_t last) {
        const std::uint64_t* const hashes = scratch.hashes.begin();
        std::uint32_t* const order = scratch.order.begin();
        bool* const kept = scratch.kept.begin();
        std::size_t put_off = first;
        for (std::size_t at = first; at < last; ++at) {
            if (at % prefetch_distance == 0) prefetch_burst(scratch, at + prefetch_distance);
            const std::uint32_t i = order[at];
            Shard& shard = with_room(shard_of(hashes[i]));
            if (shard.prefetch_if_crowded(hashes[i] << bits_)) {
                order[put_off++] = i;
            } else {
                kept[i] = offer(shard, nodes[i], hashes[i] << bits_);
            }
        }
        for (const std::uint32_t i : std::span(order + first, order + put_off)) {
            kept[i] = offer(with_room(shard_of(hashes[i])), nodes[i], hashes[i] << bits_);
        }
    }

    /// A counting sort that starts at a shard of its own choosing, so that threads do not queue behind one another.
    void sort_by_shard(std::size_t count, Scratch& scratch) const {
        std::vector<std::uint32_t>& ends = scratch.ends;
        ends.assign(shards_.size(), 0);
        for (std::size_t i = 0; i < count; ++i) ++ends[shard_of(scratch.hashes[i])];
        std::uint32_t begin = 0;
        for (std::size_t i = 0; i < ends.size(); ++i) {
            std::uint32_t& end = ends[(i + scratch.hashes[0]) & (ends.size() - 1)];
            begin += std::exchange(end, begin);
        }
        for (std::uint32_t i = 0; i < count; ++i) scratch.order[ends[shard_of(scratch.hashes[i])]++] = i;
    }

    /// A lock is mostly free again within a microsecond, so a thread keeps its core and tries for a little longer than
    /// that. It sleeps if the holder has lost its own core, or is growing the shard. In the second case it first grows
    /// another shard that is nearly due.
    std::unique_lock<std::mutex> lock(std::size_t i) {
        constexpr std::chrono::microseconds longest_spin(3);
        std::unique_lock held(shards_[i].mutex, std::try_to_lock);
        if (held) return held;
        const auto is_growing = [&] { return shards_[i].growing.load(std::memory_order_relaxed); };
        for (const Clock::time_point end = Clock::now() + longest_spin; !is_growing() && Clock::now() < end;) {
            if (held.try_lock()) return held;
        }
        if (is_growing()) grow_next_due(i);
        held.lock();
        return held;
    }

    /// By the stagger, the shards fall due in the order of their numbers.
    [[gnu::noinline]] void grow_next_due(std::size_t growing) {
        for (std::size_t step = 1; step <= shards_.size() / 4; ++step) {
            const std::size_t i = (growing + step) % shards_.size();
            const std::unique_lock held(shards_[i].mutex, std::try_to_lock);
            if (held && shards_[i].shard.size() > shards_[i].shard.capacity() / 10 * 9) return grow(i);
        }
    }

    Memory& memory_;
    unsigned split_bits_;
    unsigned bits_ = 0;
    std::vector<LockedShard> shards_;
    std::vector<PrefetchHint> hints_;
};

}  // namespace psearch
