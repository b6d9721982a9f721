// Many short byte strings in flat storage.
#pragma once

#include <string_view>

#include "psearch/base/growing_array.hpp"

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

}  // namespace psearch
