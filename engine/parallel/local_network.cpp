#include "psearch/parallel/local_network.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <random>
#include <stdexcept>

#include "psearch/base/clock.hpp"

namespace psearch {

class LocalNetwork::Port final : public Exchange {
  public:
    Port(LocalNetwork& network, int rank, std::chrono::microseconds delay, std::uint64_t seed)
        : network_(network), rank_(rank), delay_(delay), random_(seed) {}

    int rank() const override { return rank_; }
    int size() const override { return static_cast<int>(network_.ports_.size()); }
    std::size_t backlog() override { return backlog_; }

    void send(int to, std::string bytes) override {
        const Clock::time_point due = Clock::now() + std::chrono::microseconds(random_() % (delay_.count() + 1));
        backlog_ += bytes.size();
        Port& receiver = *network_.ports_.at(to);
        const std::lock_guard held(receiver.mutex_);
        receiver.inbox_.emplace(due, Message{rank_, std::move(bytes)});
    }

    std::optional<Message> receive() override {
        const std::lock_guard held(mutex_);
        if (abort_reason_) throw std::runtime_error(*abort_reason_);
        if (inbox_.empty() || inbox_.begin()->first > Clock::now()) return std::nullopt;
        Message message = std::move(inbox_.extract(inbox_.begin()).mapped());
        network_.ports_[message.from]->backlog_ -= message.bytes.size();
        return message;
    }

    void abort(const std::string& reason) override {
        for (const auto& port : network_.ports_) {
            const std::lock_guard held(port->mutex_);
            if (!port->abort_reason_) port->abort_reason_ = reason;
        }
        throw std::runtime_error(reason);
    }

  private:
    LocalNetwork& network_;
    int rank_;
    std::chrono::microseconds delay_;
    std::mt19937_64 random_;
    std::atomic<std::size_t> backlog_ = 0;
    std::mutex mutex_;
    std::multimap<Clock::time_point, Message> inbox_;
    std::optional<std::string> abort_reason_;
};

LocalNetwork::LocalNetwork(int ranks, std::chrono::microseconds delay, std::uint64_t seed) {
    for (int rank = 0; rank < ranks; ++rank) {
        ports_.push_back(std::make_unique<Port>(*this, rank, delay, seed * ranks + rank));
    }
}

LocalNetwork::~LocalNetwork() = default;

Exchange& LocalNetwork::operator[](int rank) { return *ports_.at(rank); }

}  // namespace psearch
