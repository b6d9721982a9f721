#include "simulated_network.hpp"

#include <map>
#include <stdexcept>
#include <utility>

#include "fault_injector.hpp"

namespace psearch::simulation {

class SimulatedNetwork::Port final : public Exchange {
  public:
    Port(SimulatedNetwork& network, int rank) : network_(network), rank_(rank) {}

    int rank() const override { return rank_; }
    int size() const override { return static_cast<int>(network_.ports_.size()); }

    void send(int to, std::string bytes) override {
        begin_call();
        const int slowness = scheduler().random().below(20) == 0 ? 10 : 1;
        const Duration delay = scheduler().random_duration(slowness * network_.conditions_.longest_delay);
        network_.ports_.at(to)->inbox_.emplace(scheduler().now() + delay, Message{rank_, std::move(bytes)});
        ++unreceived_;
    }

    std::optional<Message> receive() override {
        begin_call();
        if (network_.was_aborted_) throw_aborted();
        if (inbox_.empty() || inbox_.begin()->first > scheduler().now()) return std::nullopt;
        Message message = std::move(inbox_.extract(inbox_.begin()).mapped());
        --network_.ports_[message.from]->unreceived_;
        return message;
    }

    std::size_t backlog() override {
        begin_call();
        return unreceived_ * network_.conditions_.backlog_per_message;
    }

    void abort(const std::string& /*reason*/) override {
        network_.was_aborted_ = true;
        throw_aborted();
    }

  private:
    void begin_call() {
        scheduler().require(!std::exchange(is_in_call_, true), "two threads called an exchange at once");
        scheduler().point();
        is_in_call_ = false;
        FaultInjector::current().point(Site::exchange);
    }

    [[noreturn]] static void throw_aborted() {
        const FaultInjector::Shield shield;
        throw std::runtime_error("the job was aborted");
    }

    SimulatedNetwork& network_;
    int rank_;
    bool is_in_call_ = false;
    std::size_t unreceived_ = 0;              // of the messages that this rank has sent
    std::multimap<Duration, Message> inbox_;  // by time of arrival
};

SimulatedNetwork::SimulatedNetwork(int ranks, Conditions conditions) : conditions_(conditions) {
    for (int rank = 0; rank < ranks; ++rank) ports_.push_back(std::make_unique<Port>(*this, rank));
}

SimulatedNetwork::~SimulatedNetwork() = default;

Exchange& SimulatedNetwork::operator[](int rank) { return *ports_.at(rank); }

}  // namespace psearch::simulation
