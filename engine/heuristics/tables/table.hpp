// A pattern database: the distance to the goal of each state of an abstraction.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "psearch/base/memory.hpp"

namespace psearch {

struct Table {
    /// A byte entry for what cannot be reached, or is at least this far.
    static constexpr std::uint8_t far = 255;

    const std::uint8_t* data = nullptr;
    /// A packed entry is the second lowest bit of the distance: that tells one more from one less.
    bool packed = false;
    std::shared_ptr<const void> storage;
};

/// An abstraction with its type erased, as the builder sees it.
class TableSource {
  public:
    virtual ~TableSource() = default;

    virtual std::string identity() const = 0;
    /// See `SelfDescribing`.
    virtual bool is_self_describing() const = 0;
    virtual bool packable() const = 0;
    /// Needed before the members below. Only the first call does anything.
    virtual void prepare(Memory& memory) = 0;
    virtual std::uint64_t size() const = 0;
    virtual std::uint64_t work() const = 0;
    virtual std::uint64_t goal() const = 0;
    virtual void append_neighbours(std::uint64_t rank, std::vector<std::uint64_t>& ranks) const = 0;
    /// Lowers each neighbour's distance to `next`. Threads call this at once, all with the same `next`.
    virtual void relax(std::span<const std::uint64_t> ranks, std::uint8_t* distances, std::uint8_t next) const = 0;
};

}  // namespace psearch
