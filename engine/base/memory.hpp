// The memory that searches and tables may use, and the blocks they take from it.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>

namespace psearch {

class ResidentLimit;

/// As in "512M" or "1.5G".
std::string show_size(std::size_t bytes);

/// An account with a limit. Safe to share between threads.
class Memory {
  public:
    /// What it gives out is also charged to `parent`, if there is one.
    explicit Memory(std::size_t limit, Memory* parent = nullptr) : limit_(limit), parent_(parent) {}

    /// An account for what no limit applies to.
    static Memory& unlimited();

    /// From now on it also refuses what would take the process's resident memory beyond `bytes`.
    void limit_process(std::size_t bytes);

    /// Throws std::bad_alloc, and takes nothing, beyond the limit.
    void take(std::size_t bytes);
    void give_back(std::size_t bytes);

    std::size_t limit() const { return limit_; }
    std::size_t available() const { return limit_ - used_; }
    std::size_t peak() const { return peak_; }

  private:
    friend class SharedCharge;

    std::size_t limit_;
    Memory* parent_;
    std::shared_ptr<ResidentLimit> process_;
    std::atomic<std::size_t> used_ = 0;
    std::atomic<std::size_t> peak_ = 0;
};

/// Bytes on an account, until this is destroyed. For what is allocated elsewhere.
class Charge {
  public:
    Charge() = default;
    Charge(Memory& memory, std::size_t bytes) : memory_(&memory), bytes_(bytes) { memory.take(bytes); }
    Charge(Charge&& other) noexcept : memory_(other.memory_), bytes_(std::exchange(other.bytes_, 0)) {}
    Charge& operator=(Charge&& other) noexcept {
        std::swap(memory_, other.memory_);
        std::swap(bytes_, other.bytes_);
        return *this;
    }
    ~Charge() {
        if (bytes_ != 0) memory_->give_back(bytes_);
    }

    std::size_t bytes() const { return bytes_; }

  private:
    Memory* memory_ = nullptr;
    std::size_t bytes_ = 0;
};

/// One process's part of the bytes that several share, all of which are resident in each.
class SharedCharge {
  public:
    SharedCharge(Memory& memory, std::size_t bytes, int sharers);
    SharedCharge(const SharedCharge&) = delete;
    SharedCharge& operator=(const SharedCharge&) = delete;
    ~SharedCharge();

  private:
    Charge own_;
    std::shared_ptr<ResidentLimit> process_;
    std::ptrdiff_t others_;
};

/// Zeroed memory that starts on a cache line, in huge pages if it is large. Throws std::bad_alloc.
class Block {
  public:
    Block() = default;
    Block(Memory& memory, std::size_t bytes);
    Block(Block&& other) noexcept : charge_(std::move(other.charge_)), data_(std::exchange(other.data_, nullptr)) {}
    Block& operator=(Block&& other) noexcept {
        charge_ = std::move(other.charge_);
        std::swap(data_, other.data_);
        return *this;
    }
    ~Block();

    template <class T>
    T* as() const {
        return static_cast<T*>(data_);
    }
    std::size_t bytes() const { return charge_.bytes(); }

  private:
    Charge charge_;
    void* data_ = nullptr;
};

}  // namespace psearch
