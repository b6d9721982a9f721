// Instances and results with their types erased, in flat storage: millions of them cost few allocations, and they
// travel between ranks as plain bytes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "psearch/runtime/growing_array.hpp"
#include "psearch/types.hpp"

namespace psearch {

/// A list of byte strings. While all have one length, it stores nothing but their bytes.
class Strings {
  public:
    std::size_t size() const { return size_; }
    std::size_t bytes() const { return bytes_.size() + ends_.size() * sizeof(std::size_t); }

    std::string_view operator[](std::size_t i) const {
        if (ends_.empty()) return {bytes_.data() + i * stride_, stride_};
        const std::size_t begin = i == 0 ? 0 : ends_[i - 1];
        return {bytes_.data() + begin, ends_[i] - begin};
    }

    /// The item must not lie in this list.
    void add(std::string_view item) {
        if (size_ == 0) stride_ = item.size();
        bytes_.append(item.data(), item.size());
        if (!ends_.empty() || item.size() != stride_) {
            while (ends_.size() < size_) ends_.push_back((ends_.size() + 1) * stride_);
            ends_.push_back(bytes_.size());
        }
        ++size_;
    }

  private:
    GrowingArray<char> bytes_;
    GrowingArray<std::size_t> ends_;
    std::size_t stride_ = 0;
    std::size_t size_ = 0;
};

struct Batch {
    Strings instances;
    Strings ids;                               // one an instance; empty where the input gave none
    std::size_t most_bytes = ~std::size_t{0};  // `Puzzle::read` refuses input that would take more

    std::size_t size() const { return instances.size(); }
    std::size_t bytes() const { return instances.bytes() + ids.bytes(); }
};

struct Result {
    std::uint64_t index = 0;  // from 0
    std::uint64_t expanded = 0;
    std::uint64_t generated = 0;
    float seconds = 0;
    Cost cost = 0;  // the optimum if solved, else the best lower bound that was proved
    Status status = Status::pending;
    Algorithm algorithm = Algorithm::automatic;
    std::uint8_t heuristic = 0;  // a place in Description::heuristics
};

struct Results {
    std::vector<Result> list;
    Strings moves;  // one a result: names joined by spaces; empty unless it is solved and moves were asked for

    std::size_t size() const { return list.size(); }
    void add(const Result& result, std::string_view its_moves) {
        list.push_back(result);
        moves.add(its_moves);
    }
};

}  // namespace psearch
