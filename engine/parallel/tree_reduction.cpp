#include "psearch/parallel/tree_reduction.hpp"

#include <algorithm>
#include <utility>

namespace psearch {

TreeReduction::TreeReduction(int rank, int ranks, Send send)
    : rank_(rank),
      first_child_(rank * fan_out + 1),
      children_(std::clamp(ranks - first_child_, 0, fan_out)),
      send_(std::move(send)) {}

void TreeReduction::begin(Value mine, Merge merge, Recipients recipients) {
    ++number_;
    direction_ = Direction::up;
    value_ = std::move(mine);
    merge_ = std::move(merge);
    recipients_ = recipients;
}

/// The parent answers only after this rank has reported, so what arrives is the children's values and then the result.
bool TreeReduction::progress() {
    std::vector<Value>& received = received_[number_];
    if (direction_ == Direction::up) {
        if (std::ssize(received) < children_) return false;
        for (const Value& value : std::exchange(received, {})) {
            if (!value) value_.reset();
            if (value_) merge_(*value_, *value);
        }
        if (rank_ != 0) send_((rank_ - 1) / fan_out, number_, std::exchange(value_, {}));
        direction_ = Direction::down;
    }
    if (rank_ != 0) {
        if (received.empty()) return false;
        value_ = std::move(received.front());
    }
    const bool withheld = value_ && recipients_ == Recipients::root;
    for (int i = 0; i < children_; ++i) send_(first_child_ + i, number_, withheld ? Value("") : value_);
    received_.erase(number_);
    direction_ = Direction::none;
    return true;
}

}  // namespace psearch
