#include "psearch/base/backoff.hpp"

#include <algorithm>
#include <thread>

namespace psearch {

Clock::duration Backoff::next() {
    const Clock::time_point now = Clock::now();
    if (!since_) since_ = now;
    const Clock::duration waited = now - *since_;
    if (waited < profile_.spinning) return {};
    return std::clamp<Clock::duration>(waited / profile_.fraction, profile_.shortest, profile_.longest);
}

void Backoff::wait() {
    const Clock::duration pause = next();
    pause == Clock::duration::zero() ? std::this_thread::yield() : std::this_thread::sleep_for(pause);
}

}  // namespace psearch
