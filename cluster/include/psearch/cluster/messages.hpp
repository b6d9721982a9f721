// What rank 0 and the workers tell each other.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "psearch/cluster/job.hpp"
#include "psearch/cluster/ledger.hpp"
#include "psearch/solver/solver.hpp"

namespace psearch::cluster {

struct Order {
    enum class Kind {
        deal,       // queue the tasks; `number` more instances can be expected
        last_deal,  // queue the tasks, after which none will come
        reclaim,    // return up to `number` instances that are not begun
        gather,     // interrupt all searches and return them; from now on the ranks work together
        together,   // search each instance of the tasks with all the others
        perform,    // do the worker's one collective job
        dismiss,    // say farewell: all is done
        halt,       // stop what is under way, and then say farewell
    };

    Kind kind = Kind::dismiss;
    std::uint64_t number = 0;
    std::vector<Task> tasks{};
    bool returns_overflows = false;  // instances that run out of memory come back instead of a result

    // Rank 0's own worker shares the whole batch. The others get the tasks' instances, one after another.
    std::shared_ptr<const Batch> batch{};
    Strings instances{};

    static void fields(auto& self, auto& archive) {
        archive(self.kind, self.number, self.tasks, self.returns_overflows, self.instances);
    }
};

struct RankStats {
    std::string host;
    int threads = 0;
    Activity activity;  // with the idle time and the bytes of the dealing added
    std::size_t peak_resident_bytes = 0;

    static void fields(auto& self, auto& archive) {
        auto& work = self.activity;
        archive(self.host, self.threads, self.peak_resident_bytes, work.expanded, work.generated,
                work.expanded_in_proof, work.stored, work.bytes_sent, work.peak_bytes, work.idle_seconds,
                work.table_seconds);
    }
};

/// All that has happened on a rank since its last report.
struct Report {
    std::vector<Checkpoint> checkpoints;
    std::vector<Parcel> parcels;
    std::vector<std::uint64_t> overflows;
    std::optional<std::vector<Task>> returned;  // the answer to `reclaim` or `gather`
    std::uint64_t wants = 0;                    // instances; it does not ask again until it has been dealt some
    std::uint64_t threads = 0;
    std::vector<std::string> notices;
    bool performed = false;
    bool stopped = false;  // by a signal
    std::optional<Fault> fault;
    std::optional<RankStats> farewell;

    static void fields(auto& self, auto& archive) {
        archive(self.checkpoints, self.parcels, self.overflows, self.returned, self.wants, self.threads, self.notices,
                self.performed, self.stopped, self.fault, self.farewell);
    }
};

/// Restores the order in which each rank sent its messages, which an exchange does not promise.
class Channel {
  public:
    explicit Channel(Exchange& exchange) : exchange_(exchange) {}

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
        for (; arrived < exchange_.size(); ++arrived) {  // bounded, so that the caller gets to its other duties
            std::optional<Message> message = exchange_.receive();
            if (!message) break;
            Peer& peer = peers_[message->from];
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
    struct Peer {
        std::uint64_t sent = 0;
        std::uint64_t received = 0;
        std::map<std::uint64_t, std::string> early;
    };

    Exchange& exchange_;
    std::map<int, Peer> peers_;
    std::uint64_t bytes_sent_ = 0;
};

}  // namespace psearch::cluster
