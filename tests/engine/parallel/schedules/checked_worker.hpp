// Wraps a synthetic worker: lets each of its callbacks fail, and checks that the superstep calls them as it promises.
#pragma once

#include <utility>

#include "fault_injector.hpp"
#include "psearch/parallel/superstep.hpp"
#include "scheduler.hpp"

namespace psearch::simulation {

/// `Worker` has the members of a `SuperstepWorker`, but steals from its own type.
template <class Worker>
class CheckedWorker final : public SuperstepWorker {
  public:
    template <class Shared>
    explicit CheckedWorker(Shared& shared) : inner(shared) {}

    bool has_work() override {
        scheduler().require(!is_in_call_, "a running worker was asked whether it has work");
        return inner.has_work();
    }
    std::size_t step() override {
        // A real search may have hours of work left. So after a fault this one never runs out: it has to be stopped.
        return call(Site::step,
                    [&] { return FaultInjector::current().has_struck_here() ? inner.has_work() : inner.step(); });
    }
    bool offer_work() override {
        return call(Site::offer, [&] { return inner.offer_work(); });
    }
    std::size_t steal_from(SuperstepWorker& victim) override {
        return call(Site::steal, [&] { return inner.steal_from(static_cast<CheckedWorker&>(victim).inner); });
    }
    void receive(const SearchMessage& message) override {
        call(Site::receive, [&] { inner.receive(message); });
    }
    void flush() override {
        call(Site::flush, [&] { inner.flush(); });
    }

    Worker inner;

  private:
    template <class Callback>
    auto call(Site site, Callback callback) {
        struct EndOfCall {
            bool& is_in_call;
            ~EndOfCall() { is_in_call = false; }
        };
        scheduler().require(!std::exchange(is_in_call_, true), "two threads called a worker at once");
        const EndOfCall end{is_in_call_};
        fault_point(site);
        return callback();
    }

    bool is_in_call_ = false;
};

}  // namespace psearch::simulation
