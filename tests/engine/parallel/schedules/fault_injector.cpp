#include "fault_injector.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>

#include "scheduler.hpp"

namespace psearch::simulation {
namespace {

struct NotStdException {};

}  // namespace

std::string Injection::message() const {
    if (exception == Exception::bad_alloc) return "out of memory";
    if (exception == Exception::not_std_exception) return "the domain threw something that is no std::exception";
    return "a fault on rank " + std::to_string(rank);
}

FaultInjector::FaultInjector(int ranks, std::vector<Fault> plan)
    : plan_(std::move(plan)), positions_(ranks), passages_(ranks) {
    current_ = this;
}

void FaultInjector::set_position(std::optional<Position> position) { positions_[scheduler().rank()] = position; }

void FaultInjector::point(Site site) {
    const int rank = scheduler().rank();
    const std::optional<Position>& position = positions_[rank];
    if (shields_ != 0 || !position) return;
    const int passage = passages_[rank][static_cast<int>(site)]++;
    for (const Fault& fault : plan_) {
        if (fault.site != site || (fault.rank != rank && fault.rank != Fault::every_rank)) continue;
        if (passage < fault.passage || passage >= fault.passage + fault.repeats) continue;
        inject({site, site == Site::allocation ? Exception::bad_alloc : fault.exception, rank, *position});
    }
}

bool FaultInjector::has_struck_here() const {
    const std::optional<Position>& here = positions_[scheduler().rank()];
    return std::any_of(injections_.begin(), injections_.end(),
                       [&](const Injection& injection) { return injection.position == here; });
}

void FaultInjector::inject(const Injection& injection) {
    const Shield shield;
    injections_.push_back(injection);
    if (injection.exception == Exception::bad_alloc) throw std::bad_alloc();
    if (injection.exception == Exception::not_std_exception) throw NotStdException();
    throw std::runtime_error(injection.message());
}

void fault_point(Site site) {
    scheduler().point();
    FaultInjector::current().point(site);
}

}  // namespace psearch::simulation
