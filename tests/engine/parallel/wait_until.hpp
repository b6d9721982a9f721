// Waiting for other threads in a test, with a way out.
#pragma once

#include <thread>

#include "psearch/base/clock.hpp"

namespace psearch {

/// False if the condition did not come true in far more time than a crowded host needs.
template <class Condition>
bool wait_until(Condition condition) {
    const Clock::time_point deadline = Clock::now() + std::chrono::seconds(30);
    while (!condition()) {
        if (Clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
    return true;
}

}  // namespace psearch
