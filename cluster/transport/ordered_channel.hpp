// Typed messages that arrive in the order in which each rank sent them, over an exchange that may reorder them.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "psearch/base/serialization.hpp"
#include "psearch/parallel/exchange.hpp"

namespace psearch::cluster {

/// Each message carries a sequence number, and one that comes early waits for those before it.
class OrderedChannel {
  public:
    explicit OrderedChannel(Exchange& exchange) : exchange_(exchange) {}

    template <class T>
    void send(int to, const T& message) {
        Serializer serializer;
        serializer(peers_[to].sent++, message);
        std::string bytes = std::move(serializer).take();
        bytes_sent_ += bytes.size();
        exchange_.send(to, std::move(bytes));
    }

    /// Calls `take(from, T)` for the messages that are due, without waiting for any. False if none arrived.
    template <class T, class Take>
    bool receive(Take take) {
        int arrived = 0;
        for (; arrived < exchange_.size(); ++arrived) {  // bounded, so that a flood does not hold the caller here
            std::optional<Message> message = exchange_.receive();
            if (!message) break;
            PeerSequence& peer = peers_[message->from];
            const auto number = deserialize<std::uint64_t>(message->bytes);
            peer.early[number] = std::move(message->bytes);
            while (auto due = peer.early.extract(peer.received)) {
                T content;
                Deserializer(due.mapped())(due.key(), content);
                ++peer.received;
                take(message->from, std::move(content));
            }
        }
        return arrived > 0;
    }

    Exchange& exchange() const { return exchange_; }
    std::uint64_t bytes_sent() const { return bytes_sent_; }

  private:
    struct PeerSequence {
        std::uint64_t sent = 0;
        std::uint64_t received = 0;
        std::map<std::uint64_t, std::string> early;  // by sequence number
    };

    Exchange& exchange_;
    std::map<int, PeerSequence> peers_;
    std::uint64_t bytes_sent_ = 0;
};

}  // namespace psearch::cluster
