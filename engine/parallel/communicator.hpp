// The ranks that work on one search: their reductions, their messages, and the one way in which they fail.
// With a single rank there is no exchange, and a reduction just returns its argument.
//
// **Failure.** Code that makes collective calls runs inside `run`, and needs no error handling of its own. A rank that
// throws goes straight to the handler, and joins the next reduction with no value. That reduction then throws on all
// the other ranks, which brings them to their handlers too, and there they agree on what happened. Every wait is for a
// reduction, so none outlasts a failure. If the exchange itself fails, the rank aborts the job.
#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "psearch/base/bytes.hpp"
#include "psearch/parallel/mailbox.hpp"

namespace psearch {

/// The members are collective, unless they say otherwise: one thread of every rank makes the same calls in the same
/// order.
class Communicator {
  public:
    explicit Communicator(Exchange* exchange = nullptr);
    ~Communicator();

    // Not collective.
    int rank() const { return rank_; }
    int size() const { return size_; }
    bool alone() const { return size_ == 1; }
    /// For the messages of a superstep. A rank that is alone has none.
    Mailbox& mailbox() const { return *mailbox_; }

    /// Runs `action`. If it throws on any rank, this throws on every rank: with several, a std::runtime_error.
    void run(const std::function<void()>& action);

    /// Within `run`: runs `action`, and gives every rank the merge of all their results. If it runs out of memory on
    /// any rank, every rank gets nothing, and can go on from there. Calls of `agree` must not nest.
    template <class Action, class Merge>
    auto agree(Action&& action, Merge&& merge) -> std::optional<decltype(action())> {
        std::exception_ptr failure;
        try {
            return all_reduce(action(), merge);
        } catch (...) {
            failure = std::current_exception();
        }
        share_failure(failure, OutOfMemory::is_an_outcome);
        return std::nullopt;
    }

    /// Merges every rank's value, in no fixed order. T is trivially copyable.
    template <class T, class Merge>
    T all_reduce(const T& mine, Merge&& merge) {
        if (alone()) return mine;
        const auto merge_bytes = [&](std::string& into, const std::string& other) {
            into = bytes_of<T>(merge(load<T>(into.data()), load<T>(other.data())));
        };
        return load<T>(reduce(std::string(bytes_of(mine)), merge_bytes, TreeReduction::Recipients::all).data());
    }
    template <class T>
    T max(T mine) {
        return all_reduce(mine, [](T a, T b) { return std::max(a, b); });
    }
    bool any(bool mine) { return all_reduce(mine, std::logical_or<>()); }
    bool all(bool mine) { return all_reduce(mine, std::logical_and<>()); }
    std::uint64_t sum(std::uint64_t mine) { return all_reduce(mine, std::plus<>()); }

    /// Gives every rank the bytes of one of the ranks that passed any.
    std::string broadcast(std::string mine);
    /// Merges every rank's bytes, in no fixed order.
    std::string reduce(std::string mine, const TreeReduction::Merge& merge, TreeReduction::Recipients recipients);

  private:
    enum class OutOfMemory : std::uint8_t { is_an_outcome, is_an_error };
    /// Returns only if memory is all that went wrong, and that is an outcome.
    void share_failure(const std::exception_ptr& failure, OutOfMemory out_of_memory);

    std::unique_ptr<Mailbox> mailbox_;
    int rank_ = 0;
    int size_ = 1;
};

}  // namespace psearch
