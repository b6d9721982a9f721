// One worker's open nodes, as a bucket queue of two levels: the least priority first, within that the least tie-break,
// and within that the last pushed. Pushing and taking are O(1).
#pragma once

#include <array>
#include <bit>
#include <map>
#include <vector>

#include "psearch/base/buffer.hpp"
#include "psearch/domain/types.hpp"

namespace psearch {

/// With `wide_costs`, there may be very many priorities and tie-breaks, with few nodes each.
template <class Node, bool wide_costs>
class OpenList {
  public:
    explicit OpenList(Memory& memory) : memory_(memory) {}

    std::size_t size() const { return size_; }
    /// `infinite` if it is empty.
    Cost least_priority() const { return buckets_.empty() ? infinite : buckets_.begin()->first; }

    /// Neither number may be negative, and the priority must be finite. Tie-breaks above 63 count as equal; with
    /// `wide_costs`, those above 15 that are within about a quarter of each other.
    [[gnu::always_inline]] void push(Cost priority, Cost tie_break, const Node& node) {
        PriorityBucket*& recent = recent_[priority % recent_.size()];
        if (recent == nullptr || recent->priority != priority) [[unlikely]] {
            recent = &bucket_for(priority);
        }
        PriorityBucket& bucket = *recent;
        const unsigned stack = stack_for(tie_break);
        Page* page = bucket.stacks[stack];
        if (page == nullptr || page->count == page_nodes) [[unlikely]] {
            page = bucket.stacks[stack] = new_page(page);
            bucket.used |= std::uint64_t{1} << stack;
        }
        page->nodes[page->count++] = node;
        ++size_;
    }

    /// Moves up to `most` nodes with a priority of at most `priority` to `out`.
    void take(Cost priority, std::size_t most, Buffer<Node>& out) {
        while (most != 0 && least_priority() <= priority) {
            PriorityBucket& bucket = buckets_.begin()->second;
            const unsigned stack = std::countr_zero(bucket.used);
            Page* page = bucket.stacks[stack];
            const std::size_t count = std::min(most, page->count);
            out.append(&page->nodes[page->count - count], count);
            page->count -= count;
            size_ -= count;
            most -= count;
            if (page->count == 0) drop_page(bucket, stack);
        }
    }

    /// Keeps the memory if it is little.
    void clear() {
        while (!buckets_.empty()) {
            PriorityBucket& bucket = buckets_.begin()->second;
            drop_page(bucket, std::countr_zero(bucket.used));
        }
        size_ = 0;
        if (blocks_.size() <= 10) return;
        blocks_.clear();
        free_ = next_ = end_ = nullptr;
    }

  private:
    static constexpr std::size_t page_nodes = wide_costs ? 8 : std::max<std::size_t>(16, 2048 / sizeof(Node));

    struct Page {
        Page* below;
        std::size_t count;
        std::array<Node, page_nodes> nodes;
    };
    struct PriorityBucket {
        Cost priority = 0;
        std::uint64_t used = 0;  // a bit for each stack that has nodes
        std::array<Page*, 64> stacks{};
    };
    using PriorityBuckets = std::map<Cost, PriorityBucket>;

    /// Only the speed of the last layer depends on tie-breaks, so large ones share a stack.
    static unsigned stack_for(Cost tie_break) {
        const auto value = static_cast<unsigned>(tie_break);
        if (!wide_costs || value < 16) return std::min(value, 63U);
        const unsigned octave = std::bit_width(value) - 5;
        return std::min(16 + 4 * octave + (value >> (octave + 2) & 3U), 63U);
    }

    [[gnu::noinline]] PriorityBucket& bucket_for(Cost priority) {
        auto place = buckets_.lower_bound(priority);
        if (place != buckets_.end() && place->first == priority) return place->second;
        // Running out of memory must not leave an empty bucket, for other threads go on taking from this list.
        if (free_ == nullptr && next_ == end_) add_block();
        if (spare_buckets_.empty()) {
            bucket_charges_.emplace_back(memory_, sizeof(PriorityBucket));
            place = buckets_.try_emplace(place, priority);
        } else {
            spare_buckets_.back().key() = priority;
            place = buckets_.insert(place, std::move(spare_buckets_.back()));
            spare_buckets_.pop_back();
        }
        place->second.priority = priority;
        return place->second;
    }

    [[gnu::noinline]] Page* new_page(Page* below) {
        Page* page = free_;
        if (page != nullptr) {
            free_ = page->below;
        } else {
            if (next_ == end_) add_block();
            page = next_++;
        }
        page->below = below;
        page->count = 0;
        return page;
    }

    void add_block() {
        const std::size_t bytes = std::size_t{32} << 10U << std::min<std::size_t>(blocks_.size(), 7);
        const Block& block = blocks_.emplace_back(memory_, std::max(bytes, sizeof(Page)));
        next_ = block.as<Page>();
        end_ = next_ + block.bytes() / sizeof(Page);
    }

    /// Frees the top page of the first stack of the first bucket.
    void drop_page(PriorityBucket& bucket, unsigned stack) {
        Page* page = bucket.stacks[stack];
        bucket.stacks[stack] = std::exchange(page->below, free_);
        free_ = page;
        if (bucket.stacks[stack] != nullptr) return;
        bucket.used &= bucket.used - 1;
        if (bucket.used != 0) return;
        recent_[bucket.priority % recent_.size()] = nullptr;
        spare_buckets_.push_back(buckets_.extract(buckets_.begin()));
    }

    Memory& memory_;
    PriorityBuckets buckets_;
    std::array<PriorityBucket*, 16> recent_{};  // a cache in front of the map
    std::size_t size_ = 0;
    std::vector<typename PriorityBuckets::node_type> spare_buckets_;
    std::vector<Charge> bucket_charges_;
    std::vector<Block> blocks_;
    Page* free_ = nullptr;
    Page* next_ = nullptr;
    Page* end_ = nullptr;
};

}  // namespace psearch
