// A growing array of plain values, charged to a memory account.
#pragma once

#include <algorithm>
#include <cstring>

#include "psearch/base/memory.hpp"

namespace psearch {

template <class T>
class Buffer {
  public:
    explicit Buffer(Memory& memory) : memory_(&memory) {}

    T* begin() const { return block_.as<T>(); }
    T* end() const { return begin() + size_; }
    T& operator[](std::size_t i) const { return begin()[i]; }
    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    void clear() { size_ = 0; }
    /// New places hold whatever was there.
    void resize(std::size_t size) {
        if (size > capacity_) grow(size);
        size_ = size;
    }
    void push_back(const T& value) {
        if (size_ == capacity_) [[unlikely]] {
            grow(size_ + 1);
        }
        begin()[size_++] = value;
    }
    void append(const void* values, std::size_t count) {
        resize(size_ + count);
        if (count != 0) std::memcpy(static_cast<void*>(end() - count), values, count * sizeof(T));
    }

    template <class Predicate>
    void keep_if(Predicate&& keep) {
        T* out = begin();
        for (T& value : *this) {
            const bool kept = keep(value);
            *out = value;
            out += kept;
        }
        size_ = out - begin();
    }

    /// Appends from an inner loop: its place stays in a register, and whether a value is kept takes no branch.
    class Writer {
      public:
        explicit Writer(Buffer& buffer) : buffer_(buffer) { aim(); }
        Writer(const Writer&) = delete;
        Writer& operator=(const Writer&) = delete;
        ~Writer() { buffer_.size_ = size(); }

        T& draft() {
            if (next_ == limit_) [[unlikely]] {
                buffer_.size_ = size();
                buffer_.grow(buffer_.size_ + 1);
                aim();
            }
            return *next_;
        }
        void keep(bool kept) { next_ += kept; }
        std::size_t size() const { return next_ - buffer_.begin(); }

      private:
        void aim() {
            next_ = buffer_.end();
            limit_ = buffer_.begin() + buffer_.capacity_;
        }

        Buffer& buffer_;
        T* next_ = nullptr;
        T* limit_ = nullptr;
    };

  private:
    [[gnu::noinline]] void grow(std::size_t least) {
        const std::size_t capacity = std::max({least, 2 * capacity_, std::size_t{16}});
        Block larger(*memory_, capacity * sizeof(T));
        if (size_ != 0) std::memcpy(larger.as<void>(), begin(), size_ * sizeof(T));
        block_ = std::move(larger);
        capacity_ = capacity;
    }

    Memory* memory_;
    Block block_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace psearch
