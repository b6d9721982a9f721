// All-reduce over plain messages, without blocking: values go up a tree of the ranks, and the result comes back down.
//
// Reductions are numbered, because a message can overtake others and arrive before its receiver has begun its
// reduction.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace psearch {

class TreeReduction {
  public:
    /// A rank that has failed contributes no value, and the result is then no value on every rank. It can therefore
    /// join whichever reduction comes next, without knowing what that is about.
    using Value = std::optional<std::string>;
    using Merge = std::function<void(std::string& into, const std::string& other)>;
    using Send = std::function<void(int to, std::uint32_t number, Value value)>;
    enum class Recipients : std::uint8_t { all, root };

    TreeReduction(int rank, int ranks, Send send);

    /// Begins the next reduction. Ranks that are not among the recipients get an empty string.
    void begin(Value mine, Merge merge, Recipients recipients = Recipients::all);
    /// Takes a value that another rank has sent, for this reduction or a later one.
    void deliver(std::uint32_t number, Value value) { received_[number].push_back(std::move(value)); }
    /// Passes on what it can. True when the reduction is complete.
    bool progress();

    bool is_under_way() const { return direction_ != Direction::none; }
    /// Of the latest reduction, from 1.
    std::uint32_t number() const { return number_; }
    Value take_result() { return std::move(value_); }

  private:
    enum class Direction : std::uint8_t { none, up, down };
    static constexpr int fan_out = 8;

    const int rank_;
    const int first_child_;
    const int children_;
    const Send send_;
    std::map<std::uint32_t, std::vector<Value>> received_;

    std::uint32_t number_ = 0;
    Direction direction_ = Direction::none;
    Value value_;
    Merge merge_;
    Recipients recipients_ = Recipients::all;
};

}  // namespace psearch
