// One worker's open nodes: the least f first, and among those the nearest to a goal. Pushing and taking are O(1).
#pragma once

#include <array>
#include <bit>
#include <map>
#include <vector>

#include "psearch/base/buffer.hpp"
#include "psearch/domain/types.hpp"

namespace psearch {

/// With `wide_costs`, there may be very many values of f and h, with few nodes each.
template <class Node, bool wide_costs>
class OpenList {
  public:
    explicit OpenList(Memory& memory) : memory_(memory) {}

    std::size_t size() const { return size_; }
    Cost least_f() const { return rows_.empty() ? infinite : rows_.begin()->first; }

    void push(Cost f, Cost h, const Node& node) {
        Row*& recent = recent_[f % recent_.size()];
        if (recent == nullptr || recent->f != f) [[unlikely]] {
            recent = &row_for(f);
        }
        Row& row = *recent;
        const unsigned pile = pile_of(h);
        Page* page = row.piles[pile];
        if (page == nullptr || page->count == page_nodes) [[unlikely]] {
            page = row.piles[pile] = new_page(page);
            row.used |= std::uint64_t{1} << pile;
        }
        page->nodes[page->count++] = node;
        ++size_;
    }

    /// Moves up to `most` nodes with an f of at most `f` to `out`.
    void take(Cost f, std::size_t most, Buffer<Node>& out) {
        while (most != 0 && least_f() <= f) {
            Row& row = rows_.begin()->second;
            const unsigned pile = std::countr_zero(row.used);
            Page* page = row.piles[pile];
            const std::size_t count = std::min(most, page->count);
            out.append(&page->nodes[page->count - count], count);
            page->count -= count;
            size_ -= count;
            most -= count;
            if (page->count == 0) drop_page(row, pile);
        }
    }

    /// Keeps the memory if it is little.
    void clear() {
        while (!rows_.empty()) {
            Row& row = rows_.begin()->second;
            drop_page(row, std::countr_zero(row.used));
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
    struct Row {
        Cost f = 0;
        std::uint64_t used = 0;  // a bit for each pile that has nodes
        std::array<Page*, 64> piles{};
    };
    using Rows = std::map<Cost, Row>;

    /// Only the speed of the last layer depends on this order, so far from a goal it may be coarse.
    static unsigned pile_of(Cost h) {
        const auto distance = static_cast<unsigned>(h);
        if (!wide_costs || distance < 16) return std::min(distance, 63U);
        const unsigned octave = std::bit_width(distance) - 5;
        return std::min(16 + 4 * octave + (distance >> (octave + 2) & 3U), 63U);
    }

    [[gnu::noinline]] Row& row_for(Cost f) {
        auto place = rows_.lower_bound(f);
        if (place != rows_.end() && place->first == f) return place->second;
        // Running out of memory must not leave an empty row, for other threads go on taking from this list.
        if (free_ == nullptr && next_ == end_) add_block();
        if (spare_rows_.empty()) {
            row_charges_.emplace_back(memory_, sizeof(Row));
            place = rows_.try_emplace(place, f);
        } else {
            spare_rows_.back().key() = f;
            place = rows_.insert(place, std::move(spare_rows_.back()));
            spare_rows_.pop_back();
        }
        place->second.f = f;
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

    /// `row` is the first.
    void drop_page(Row& row, unsigned pile) {
        Page* page = row.piles[pile];
        row.piles[pile] = std::exchange(page->below, free_);
        free_ = page;
        if (row.piles[pile] != nullptr) return;
        row.used &= row.used - 1;
        if (row.used != 0) return;
        recent_[row.f % recent_.size()] = nullptr;
        spare_rows_.push_back(rows_.extract(rows_.begin()));
    }

    Memory& memory_;
    Rows rows_;
    std::array<Row*, 16> recent_{};
    std::size_t size_ = 0;
    std::vector<typename Rows::node_type> spare_rows_;
    std::vector<Charge> row_charges_;
    std::vector<Block> blocks_;
    Page* free_ = nullptr;
    Page* next_ = nullptr;
    Page* end_ = nullptr;
};

}  // namespace psearch
