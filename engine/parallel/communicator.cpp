#include "psearch/parallel/communicator.hpp"

#include <new>

namespace psearch {

Communicator::Communicator(Exchange* exchange) {
    if (exchange == nullptr || exchange->size() == 1) return;
    mailbox_ = std::make_unique<Mailbox>(*exchange);
    rank_ = exchange->rank();
    size_ = exchange->size();
}

Communicator::~Communicator() = default;

void Communicator::run(const std::function<void()>& action) {
    if (alone()) return action();
    std::exception_ptr failure;
    try {
        action();
        sum(0);  // a rank that fails after the action's last reduction needs one more to join
        return;
    } catch (...) {
        failure = std::current_exception();
    }
    share_failure(failure, OutOfMemory::is_an_error);
}

void Communicator::share_failure(const std::exception_ptr& failure, OutOfMemory out_of_memory) {
    bool is_error = true;
    try {
        std::rethrow_exception(failure);
    } catch (const FailedEverywhere&) {  // an inner `agree` has shared it already
        throw;
    } catch (const FailedElsewhere&) {  // this rank has nothing to report, but must hear what happened
        is_error = false;
    } catch (const std::bad_alloc&) {
        is_error = out_of_memory == OutOfMemory::is_an_error;
    } catch (...) {
        if (alone()) throw;  // with its own type
    }
    if (alone()) return;
    const std::exception_ptr error = mailbox_->spread_failure(is_error ? failure : nullptr);
    if (error) std::rethrow_exception(error);
}

std::string Communicator::reduce(std::string mine, const TreeReduction::Merge& merge,
                                 TreeReduction::Recipients recipients) {
    return alone() ? std::move(mine) : mailbox_->reduce(std::move(mine), merge, recipients);
}

std::string Communicator::broadcast(std::string mine) {
    const auto keep_any = [](std::string& into, const std::string& other) {
        if (into.empty()) into = other;
    };
    return reduce(std::move(mine), keep_any, TreeReduction::Recipients::all);
}

}  // namespace psearch
