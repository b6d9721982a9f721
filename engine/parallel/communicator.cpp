// Collectives run up a tree and back down, on plain messages, so they work over any exchange. Each has a number and
// each letter has its round's, since a message can overtake others and arrive before its receiver is ready for it.
//
// A round ends by the four-counter method (Mattern 1987): two censuses in a row find every rank idle and the same
// number of work letters sent and received.
#include "psearch/parallel/communicator.hpp"

#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

#include "psearch/parallel/budget.hpp"

namespace psearch {
namespace {

using namespace std::chrono_literals;

constexpr int fan_out = 8;
constexpr std::size_t most_backlog = std::size_t{4} << 20U;
constexpr auto census_interval = 1ms;  // of a busy rank: how long a halt takes to be heard

/// It follows the body, which can then be taken without a copy.
struct Trailer {
    std::uint32_t number;  // of the round or the collective
    std::uint16_t collective;
    std::uint16_t kind;
};

struct Census {
    std::uint64_t sent = 0;
    std::uint64_t received = 0;
    std::uint64_t busy = 0;
    std::uint64_t halted = 0;
    std::uint64_t failed = 0;

    static void merge(std::string& into, const std::string& other) {
        const auto a = load<Census>(into.data());
        const auto b = load<Census>(other.data());
        into = bytes_of(Census{a.sent + b.sent, a.received + b.received, a.busy + b.busy, a.halted + b.halted,
                               a.failed + b.failed});
    }
    bool quiet() const { return busy == 0 && sent == received; }
};

}  // namespace

class Team::Network {
  public:
    explicit Network(Exchange& exchange)
        : exchange_(exchange),
          first_child_(exchange.rank() * fan_out + 1),
          children_(std::clamp(exchange.size() - first_child_, 0, fan_out)) {}

    std::string reduce(std::string mine, const Merge& merge, bool only_first) {
        const Clock::time_point start = Clock::now();
        begin_collective(std::move(mine));
        for (Backoff backoff; pump(), !advance_collective(merge, only_first);) backoff.wait();
        idle_seconds = idle_seconds + seconds_since(start);
        return std::move(value_);
    }

    void begin_round() {
        ++round_;
        letters_.erase(letters_.begin(), letters_.lower_bound(round_));
        counted_ = {};  // as letters lapse with their round, so must their counts
        last_census_.reset();
        pulse_ = {.busy = true};
        last_poll_ = last_joined_ = Clock::now();
    }

    void send(int to, Letter::Kind kind, std::string body) {
        const std::lock_guard held(mutex_);
        counted_.sent += kind == Letter::work;
        post(to, {round_, 0, kind}, std::move(body));
    }

    std::optional<Letter> receive() {
        const std::unique_lock held(mutex_, std::try_to_lock);
        if (!held) return std::nullopt;
        std::deque<Letter>& waiting = letters_[round_];
        if (waiting.empty()) pump();
        if (waiting.empty()) return std::nullopt;
        Letter letter = std::move(waiting.front());
        waiting.pop_front();
        counted_.received += letter.kind == Letter::work;
        return letter;
    }

    Pulse poll(bool working, const std::function<Pulse()>& ask) {
        const std::unique_lock held(mutex_, std::try_to_lock);
        if (!held) return {.busy = true};
        if (!pulse_.busy) return pulse_;
        const Pulse mine = ask();
        const Clock::time_point now = Clock::now();
        if (!mine.busy) idle_seconds = idle_seconds + std::chrono::duration<double>(now - last_poll_).count();
        last_poll_ = now;
        if (!collecting_ && (!mine.busy || (working && now - last_joined_ >= census_interval))) {
            last_joined_ = now;
            const Census part{counted_.sent, counted_.received, mine.busy, mine.halted, mine.failed};
            begin_collective(std::string(bytes_of(part)));
        }
        if (collecting_ && advance_collective(Census::merge, false)) {
            const auto census = load<Census>(value_.data());
            const bool over =
                census.quiet() && last_census_ && last_census_->quiet() && last_census_->sent == census.sent;
            last_census_ = census;
            pulse_ = {!over, census.halted != 0, census.failed != 0};
        }
        return pulse_;
    }

    std::atomic<bool> congested = false;
    std::atomic<std::uint64_t> bytes_sent = 0;
    std::atomic<double> idle_seconds = 0;

  private:
    void post(int to, Trailer trailer, std::string body) {
        body.append(bytes_of(trailer));
        bytes_sent += body.size();
        exchange_.send(to, std::move(body));
    }

    /// Takes messages up to the next letter of this round. The rest stay with their senders, who then feel the
    /// pressure.
    void pump() {
        while (std::optional<Message> message = exchange_.receive()) {
            std::string& body = message->bytes;
            const auto trailer = load<Trailer>(body.data() + body.size() - sizeof(Trailer));
            body.resize(body.size() - sizeof trailer);
            if (trailer.collective != 0) {
                parts_[trailer.number].push_back(std::move(body));
            } else if (trailer.number >= round_) {
                letters_[trailer.number].push_back(
                    {static_cast<Letter::Kind>(trailer.kind), message->from, std::move(body)});
                if (trailer.number == round_) break;
            }
        }
        congested.store(exchange_.backlog() > most_backlog, std::memory_order_relaxed);
    }

    void begin_collective(std::string mine) {
        ++collective_;
        value_ = std::move(mine);
        collecting_ = true;
        reported_ = false;
    }

    /// The parent answers only after this rank has reported, so the parts are the children's and then the result.
    bool advance_collective(const Merge& merge, bool only_first) {
        std::vector<std::string>& parts = parts_[collective_];
        const bool root = exchange_.rank() == 0;
        if (!reported_) {
            if (std::ssize(parts) < children_) return false;
            for (const std::string& part : std::exchange(parts, {})) merge(value_, part);
            if (!root) post((exchange_.rank() - 1) / fan_out, {collective_, 1, 0}, std::move(value_));
            reported_ = true;
        }
        if (!root) {
            if (parts.empty()) return false;
            value_ = std::move(parts.front());
        }
        for (int i = 0; i < children_; ++i) post(first_child_ + i, {collective_, 1, 0}, only_first ? "" : value_);
        parts_.erase(collective_);
        collecting_ = false;
        return true;
    }

    Exchange& exchange_;
    const int first_child_;
    const int children_;
    std::mutex mutex_;  // guards all below, within a round

    std::uint32_t round_ = 0;
    std::map<std::uint32_t, std::deque<Letter>> letters_;
    Census counted_;
    std::optional<Census> last_census_;
    Pulse pulse_;
    Clock::time_point last_poll_;
    Clock::time_point last_joined_;

    std::uint32_t collective_ = 0;
    std::map<std::uint32_t, std::vector<std::string>> parts_;
    std::string value_;
    bool collecting_ = false;
    bool reported_ = false;
};

Team::Team(Exchange* exchange) {
    if (exchange == nullptr || exchange->size() == 1) return;
    network_ = std::make_unique<Network>(*exchange);
    rank_ = exchange->rank();
    size_ = exchange->size();
}

Team::~Team() = default;

std::uint64_t Team::bytes_sent() const { return alone() ? 0 : network_->bytes_sent.load(); }
double Team::idle_seconds() const { return alone() ? 0 : network_->idle_seconds.load(); }

std::string Team::reduce(std::string mine, const Merge& merge, bool only_first) {
    return alone() ? std::move(mine) : network_->reduce(std::move(mine), merge, only_first);
}

std::string Team::pick(std::string mine) {
    return reduce(std::move(mine), [](std::string& into, const std::string& other) {
        if (into.empty()) into = other;
    });
}

void Team::share_failure(const std::exception_ptr& failure) {
    if (alone() && failure) std::rethrow_exception(failure);
    // The first letter says what happened, and the gravest sorts last.
    std::string mine;
    try {
        if (failure) std::rethrow_exception(failure);
    } catch (const std::bad_alloc&) {
        mine.push_back('m');
    } catch (const std::exception& error) {
        mine.append("x").append(error.what());
    } catch (...) {
        mine.append("xthe domain threw something that is no std::exception");
    }
    const std::string worst =
        reduce(mine, [](std::string& into, const std::string& other) { into = std::max(into, other); });
    if (worst == "m") throw std::bad_alloc();
    if (!worst.empty()) throw std::runtime_error(worst.substr(1));
}

void Team::begin_round() { network_->begin_round(); }
void Team::send(int to, Letter::Kind kind, std::string_view body) {
    std::string bytes;
    bytes.reserve(body.size() + sizeof(Trailer));
    network_->send(to, kind, std::move(bytes.append(body)));
}
std::optional<Letter> Team::receive() { return alone() ? std::nullopt : network_->receive(); }
bool Team::congested() const { return !alone() && network_->congested.load(std::memory_order_relaxed); }
Team::Pulse Team::poll(bool working, const std::function<Pulse()>& mine) { return network_->poll(working, mine); }

}  // namespace psearch
