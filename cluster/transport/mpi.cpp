// The transport over MPI. Calls are nonblocking and polled, because MPI's own waiting spins on a core.
// MPI's default error handler ends the job, so no call's status needs checking.
#include <mpi.h>

#include <cstdio>
#include <deque>
#include <list>
#include <mutex>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "psearch/base/backoff.hpp"
#include "psearch/cluster/transport/transport.hpp"

namespace psearch::cluster {
namespace {

/// Messages on their way in or out. Their bytes stay in place until MPI is done with them.
class Transfers {
  public:
    bool empty() const { return requests_.empty(); }
    std::size_t bytes() const { return bytes_; }

    /// Gives the buffer and the request, with which the caller has to start the transfer.
    std::pair<std::string&, MPI_Request*> add(Message message) {
        if (!std::in_range<int>(message.bytes.size())) throw std::length_error("a message is larger than 2 GiB");
        bytes_ += message.bytes.size();
        messages_.push_back(std::make_unique<Message>(std::move(message)));
        return {messages_.back()->bytes, &requests_.emplace_back()};
    }

    /// Passes each message whose transfer has ended to `take`.
    template <class Take>
    void complete(Take take) {
        if (empty()) return;
        int completed = 0;
        places_.resize(requests_.size());
        MPI_Testsome(static_cast<int>(requests_.size()), requests_.data(), &completed, places_.data(),
                     MPI_STATUSES_IGNORE);
        if (completed <= 0) return;
        for (int i = 0; i < completed; ++i) {
            const std::unique_ptr<Message> message = std::move(messages_[places_[i]]);
            bytes_ -= message->bytes.size();
            take(std::move(*message));
        }
        std::erase(requests_, MPI_REQUEST_NULL);
        std::erase(messages_, nullptr);
    }

  private:
    std::vector<MPI_Request> requests_;
    std::vector<std::unique_ptr<Message>> messages_;
    std::vector<int> places_;
    std::size_t bytes_ = 0;
};

class MpiExchange final : public Exchange {
  public:
    explicit MpiExchange(std::mutex& mpi_mutex) : mpi_mutex_(mpi_mutex) {
        MPI_Comm_dup(MPI_COMM_WORLD, &communicator_);
        MPI_Comm_rank(communicator_, &rank_);
        MPI_Comm_size(communicator_, &size_);
    }
    ~MpiExchange() override { MPI_Comm_free(&communicator_); }

    int rank() const override { return rank_; }
    int size() const override { return size_; }

    void send(int to, std::string bytes) override {
        const std::lock_guard lock(mpi_mutex_);
        const auto [kept, request] = outgoing_.add({rank_, std::move(bytes)});
        // A synchronous send completes only once the receiver has matched it, so `outgoing_` is the backlog.
        MPI_Issend(kept.data(), static_cast<int>(kept.size()), MPI_BYTE, to, 0, communicator_, request);
    }

    std::optional<Message> receive() override {
        if (arrived_.empty()) poll();
        if (arrived_.empty()) return std::nullopt;
        Message message = std::move(arrived_.front());
        arrived_.pop_front();
        return message;
    }

    std::size_t backlog() override {
        const std::lock_guard lock(mpi_mutex_);
        outgoing_.complete([](const Message&) {});
        return outgoing_.bytes();
    }

    void abort(const std::string& reason) override {
        std::fprintf(stderr, "psearch: %s\n", reason.c_str());
        const std::lock_guard lock(mpi_mutex_);
        MPI_Abort(MPI_COMM_WORLD, 1);
    }

    /// Drops what has arrived. True if nothing that this rank knows of is under way.
    bool drain() {
        while (receive()) continue;
        return outgoing_.empty() && incoming_.empty();
    }

  private:
    void poll() {
        constexpr int most_at_once = 16;  // what is not matched stays in its sender's backlog
        const std::lock_guard lock(mpi_mutex_);
        outgoing_.complete([](const Message&) {});
        // A probe that fails still lets MPI make progress, so the next may succeed.
        if (match() || match()) {
            for (int matched = 1; matched < most_at_once && match();) ++matched;
        }
        incoming_.complete([&](Message message) { arrived_.push_back(std::move(message)); });
    }

    /// Starts to receive one message, if any is there.
    bool match() {
        int found = 0;
        MPI_Message handle = MPI_MESSAGE_NULL;
        MPI_Status status;
        MPI_Improbe(MPI_ANY_SOURCE, 0, communicator_, &found, &handle, &status);
        if (found == 0) return false;
        int bytes = 0;
        MPI_Get_count(&status, MPI_BYTE, &bytes);
        const auto [kept, request] = incoming_.add({status.MPI_SOURCE, std::string(bytes, '\0')});
        MPI_Imrecv(kept.data(), bytes, MPI_BYTE, &handle, request);
        return true;
    }

    std::mutex& mpi_mutex_;
    MPI_Comm communicator_ = MPI_COMM_NULL;
    int rank_ = 0;
    int size_ = 1;
    Transfers outgoing_;
    Transfers incoming_;
    std::deque<Message> arrived_;
};

class MpiTransport final : public Transport {
  public:
    MpiTransport() {
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
        if (provided < MPI_THREAD_SERIALIZED) throw std::runtime_error("this MPI library does not support threads");
    }

    /// MPI_Finalize needs every send to be received. So a rank enters a barrier once all of its own were, and keeps
    /// receiving until all ranks have entered.
    ~MpiTransport() override {
        Backoff backoff(Backoff::sleeping);
        while (!drain()) backoff.wait();
        MPI_Request barrier = MPI_REQUEST_NULL;
        MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
        for (int passed = 0; !drain() || passed == 0; backoff.wait()) MPI_Test(&barrier, &passed, MPI_STATUS_IGNORE);
        exchanges_.clear();
        MPI_Finalize();
    }

    Exchange& open() override { return exchanges_.emplace_back(mpi_mutex_); }

    std::vector<std::vector<int>> all_gather_on_host(const std::vector<int>& own) override {
        MPI_Comm host = MPI_COMM_NULL;
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
        int ranks = 0;
        MPI_Comm_size(host, &ranks);
        const int own_size = static_cast<int>(own.size());
        std::vector<int> sizes(ranks);
        MPI_Allgather(&own_size, 1, MPI_INT, sizes.data(), 1, MPI_INT, host);
        std::vector<int> starts(ranks + 1);
        std::partial_sum(sizes.begin(), sizes.end(), starts.begin() + 1);
        std::vector<int> all(starts.back());
        MPI_Allgatherv(own.data(), own_size, MPI_INT, all.data(), sizes.data(), starts.data(), MPI_INT, host);
        MPI_Comm_free(&host);

        std::vector<std::vector<int>> lists(ranks);
        for (int i = 0; i < ranks; ++i) lists[i].assign(all.begin() + starts[i], all.begin() + starts[i + 1]);
        return lists;
    }

  private:
    bool drain() {
        bool quiet = true;
        for (MpiExchange& exchange : exchanges_) quiet &= exchange.drain();
        return quiet;
    }

    std::mutex mpi_mutex_;  // MPI_THREAD_SERIALIZED allows one call at a time
    std::list<MpiExchange> exchanges_;
};

}  // namespace

bool Transport::is_built_in() { return true; }

std::unique_ptr<Transport> Transport::connect() { return std::make_unique<MpiTransport>(); }

}  // namespace psearch::cluster
