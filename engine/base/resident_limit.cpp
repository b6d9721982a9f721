#include "psearch/base/resident_limit.hpp"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace psearch {

std::size_t resident_bytes() {
    std::size_t mapped_pages = 0;
    std::size_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
    return resident_pages * getpagesize();
}

ResidentLimit::ResidentLimit(std::size_t limit, std::size_t reserved)
    : limit_(limit),
      reserved_(reserved),
      interval_(limit / 128),
      margin_((reserved - std::min(reserved, resident_bytes())) / 2),
      estimate_(reserved) {}

std::size_t ResidentLimit::measure() const {
    const std::size_t resident = resident_bytes();
    return resident - std::min<std::size_t>(exempt_, resident) + margin_;
}

bool ResidentLimit::admits(std::size_t bytes, std::size_t charged) {
    const std::lock_guard held(mutex_);
    unmeasured_ += bytes;
    if (unmeasured_ > interval_) {
        estimate_ = std::max(estimate_, measure());
        unmeasured_ = 0;
    }
    if (estimate_ + bytes > limit_) {
        malloc_trim(0);
        // The kernel does not see blocks that other threads have been granted and have yet to touch.
        estimate_ = std::max(measure(), reserved_ + charged - bytes);
        if (estimate_ + bytes > limit_) return false;
    }
    estimate_ += bytes;
    return true;
}

}  // namespace psearch
