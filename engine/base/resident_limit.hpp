// A limit on the resident memory of the whole process, which is what a scheduler enforces.
//
// Memory accounts miss what malloc keeps of freed blocks, in an arena for each thread, and what a domain allocates for
// itself. So this keeps an upper estimate of the resident size, and asks the kernel whenever that is not good enough.
#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>

namespace psearch {

/// What the process holds now.
std::size_t resident_bytes();

/// Safe to share between threads.
class ResidentLimit {
  public:
    /// `reserved` is the part of `limit` that is set aside for all that no account covers.
    ResidentLimit(std::size_t limit, std::size_t reserved);

    /// Whether `bytes` more may be allocated, where the accounts have given out `charged`, these included.
    bool admits(std::size_t bytes, std::size_t charged);

    /// Adds to or, if negative, takes from the resident memory that other processes answer for.
    void exempt(std::ptrdiff_t bytes) { exempt_ += bytes; }

  private:
    std::size_t measure() const;

    const std::size_t limit_;
    const std::size_t reserved_;
    const std::size_t interval_;  // bytes that are admitted between measurements
    const std::size_t
        margin_;  // for what may be allocated unseen meanwhile: half of what is reserved and not yet in use
    std::atomic<std::ptrdiff_t> exempt_ = 0;

    std::mutex mutex_;
    std::size_t estimate_;
    std::size_t unmeasured_ = 0;
};

}  // namespace psearch
