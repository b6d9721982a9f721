// The ranks that work on one search: their collective operations, their letters, and how they learn that all is done.
// A team of one rank needs no exchange, and all this costs it nothing.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "psearch/base/bytes.hpp"
#include "psearch/parallel/exchange.hpp"

namespace psearch {

struct Letter {
    /// Only `work` is sure to be delivered: the others lapse with the round in which they were sent.
    enum Kind : std::uint8_t { work, request, refusal };

    Kind kind = work;
    int from = 0;
    std::string body;
};

class Team {
  public:
    explicit Team(Exchange* exchange = nullptr);
    ~Team();

    int rank() const { return rank_; }
    int size() const { return size_; }
    bool alone() const { return size_ == 1; }
    std::uint64_t bytes_sent() const;
    double idle_seconds() const;

    // Collective: one thread of every rank makes the same calls in the same order, between rounds.

    using Merge = std::function<void(std::string& into, const std::string& other)>;
    /// Merges every rank's bytes, in no fixed order. With `only_first`, ranks but the first get nothing.
    std::string reduce(std::string mine, const Merge& merge, bool only_first = false);

    template <class T, class Combine>
    T combine(const T& mine, Combine&& merge) {
        if (alone()) return mine;
        return load<T>(reduce(std::string(bytes_of(mine)), [&](std::string& into, const std::string& other) {
                           const T both = merge(load<T>(into.data()), load<T>(other.data()));
                           into = bytes_of(both);
                       }).data());
    }
    template <class T>
    T most(T mine) {
        return combine(mine, [](T a, T b) { return std::max(a, b); });
    }
    std::uint64_t sum(std::uint64_t mine) { return combine(mine, std::plus<>()); }
    /// The bytes of some rank that has any.
    std::string pick(std::string mine);
    /// If any rank has a failure, throws on all: std::bad_alloc if that is all that happened.
    void share_failure(const std::exception_ptr& failure);

    /// Runs `action`, which is not collective, so that it throws on every rank or on none.
    template <class Action>
    void guard(Action&& action) {
        if (alone()) return action();
        std::exception_ptr failure;
        try {
            action();
        } catch (...) {
            failure = std::current_exception();
        }
        share_failure(failure);
    }

    // Within a round, from any thread; see Round.

    struct Pulse {
        bool busy = false;
        bool halted = false;
        bool failed = false;
    };
    void begin_round();
    void send(int to, Letter::Kind kind, std::string_view body = {});
    /// Nothing if no letter is there, or if another thread is looking.
    std::optional<Letter> receive();
    /// Whether so much is on its way that making more should wait.
    bool congested() const;
    /// Takes part in the census of the ranks. `mine` is asked at a moment when no letter is being sent or received.
    /// Only a thread that is `working` reports a busy rank.
    /// Gives what the last census found: `busy` until every rank is idle with no work on its way.
    Pulse poll(bool working, const std::function<Pulse()>& mine);

  private:
    class Network;
    std::unique_ptr<Network> network_;
    int rank_ = 0;
    int size_ = 1;
};

}  // namespace psearch
