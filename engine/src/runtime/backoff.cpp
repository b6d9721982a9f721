#include <algorithm>
#include <thread>

#include "psearch/runtime/budget.hpp"

namespace psearch {

void Backoff::wait() {
    using namespace std::chrono_literals;
    const Clock::time_point now = Clock::now();
    if (!waiting_) since_ = now;
    waiting_ = true;
    const Clock::duration waited = now - since_;
    if (waited < 200us) return std::this_thread::yield();
    std::this_thread::sleep_for(std::min<Clock::duration>(waited / 16, 1ms));
}

}  // namespace psearch
