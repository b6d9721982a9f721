#include "psearch/parallel/mailbox.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "psearch/base/backoff.hpp"
#include "psearch/base/bytes.hpp"
#include "psearch/base/errors.hpp"

namespace psearch {
namespace {

constexpr std::size_t most_backlog = std::size_t{4} << 20U;

enum class Content : std::uint16_t { search_message, reduction_value, reduction_failure };

/// Between ranks an empty message means that there is no error.
std::string nonempty_message_of(const std::exception_ptr& error) {
    const std::string message = message_of(error);
    return message.empty() ? "the domain threw an exception with no message" : message;
}

}  // namespace

/// It follows the body, which can then be taken without a copy.
struct Mailbox::MessageTrailer {
    std::uint32_t number;  // of the superstep or the reduction
    Content content;
    std::uint16_t kind;  // of a search message
};

Mailbox::Mailbox(Exchange& exchange)
    : exchange_(exchange),
      reduction_(exchange.rank(), exchange.size(), [this](int to, std::uint32_t number, TreeReduction::Value value) {
          const Content content = value ? Content::reduction_value : Content::reduction_failure;
          post(to, {number, content, 0}, std::move(value).value_or(""));
      }) {}

/// Runs a step of the protocols, with the mutex held. If it throws, a message may have been lost, and the other ranks
/// could wait for it for ever. So that ends the job.
template <class Action>
auto Mailbox::or_abort(Action&& action) {
    if (aborted_) std::rethrow_exception(aborted_);
    try {
        return action();
    } catch (...) {
        abort_job(std::current_exception());
    }
}

/// It must get through to the exchange even if no memory is left.
void Mailbox::abort_job(const std::exception_ptr& error) {
    std::string reason = "out of memory";  // short enough to need no allocation
    try {
        reason =
            fmt::format("rank {} cannot go on with a shared search: {}", exchange_.rank(), nonempty_message_of(error));
        aborted_ = std::make_exception_ptr(FailedEverywhere(reason));
    } catch (const std::bad_alloc&) {
        aborted_ = std::current_exception();
    }
    try {
        exchange_.abort(reason);
    } catch (const std::runtime_error&) {  // the ranks are threads, and each ends by an exception
    }
    std::rethrow_exception(aborted_);
}

void Mailbox::post(int to, const MessageTrailer& trailer, std::string body) {
    body.append(bytes_of(trailer));
    bytes_sent += body.size();
    exchange_.send(to, std::move(body));
}

/// Takes messages from the exchange, up to the next one of this superstep. The rest stay in their senders' backlogs,
/// which is how a sender learns that it is too fast.
void Mailbox::take_in() {
    while (std::optional<Message> message = exchange_.receive()) {
        std::string& body = message->bytes;
        const auto trailer = load<MessageTrailer>(body.data() + body.size() - sizeof(MessageTrailer));
        body.resize(body.size() - sizeof trailer);
        if (trailer.content == Content::reduction_value) {
            reduction_.deliver(trailer.number, std::move(body));
        } else if (trailer.content == Content::reduction_failure) {
            reduction_.deliver(trailer.number, std::nullopt);
        } else if (trailer.number >= superstep_) {
            const auto kind = static_cast<SearchMessage::Kind>(trailer.kind);
            messages_[trailer.number].push_back({kind, message->from, std::move(body)});
            if (trailer.number == superstep_) break;
        }
    }
    congested_.store(exchange_.backlog() > most_backlog, std::memory_order_relaxed);
}

TreeReduction::Value Mailbox::wait_for_reduction() {
    const Clock::time_point start = Clock::now();
    superstep_ = reduction_.number();  // the last superstep is over, so `take_in` drops its late messages
    for (Backoff backoff;; backoff.wait()) {
        take_in();
        if (reduction_.progress()) break;
    }
    idle_seconds += seconds_since(start);
    return reduction_.take_result();
}

std::string Mailbox::require_value(TreeReduction::Value result) {
    knows_of_failure_ = !result;
    if (knows_of_failure_) throw FailedElsewhere();
    return std::move(*result);
}

std::string Mailbox::reduce(std::string mine, const TreeReduction::Merge& merge, TreeReduction::Recipients recipients) {
    const std::lock_guard held(mutex_);
    if (knows_of_failure_) throw FailedElsewhere();
    return require_value(or_abort([&] {
        reduction_.begin(std::move(mine), merge, recipients);
        return wait_for_reduction();
    }));
}

void Mailbox::begin_reduction(std::string mine, TreeReduction::Merge merge) {
    const std::lock_guard held(mutex_);
    if (knows_of_failure_) throw FailedElsewhere();
    reduction_.begin(std::move(mine), std::move(merge));
}

std::optional<std::string> Mailbox::poll_reduction() {
    const std::lock_guard held(mutex_);
    if (knows_of_failure_) throw FailedElsewhere();
    if (!or_abort([&] { return reduction_.progress(); })) return std::nullopt;
    return require_value(reduction_.take_result());
}

std::exception_ptr Mailbox::spread_failure(const std::exception_ptr& error) {
    const std::lock_guard held(mutex_);
    return or_abort([&] {
        // This rank may have joined a reduction before it failed. That one runs its course, and the next one fails.
        while (!knows_of_failure_) {
            if (!reduction_.is_under_way()) reduction_.begin(std::nullopt, {});
            knows_of_failure_ = !wait_for_reduction();
        }
        knows_of_failure_ = false;
        reduction_.begin(error ? nonempty_message_of(error) : "",
                         [](std::string& into, const std::string& other) { into = std::max(into, other); });
        const std::string message = wait_for_reduction().value();
        // Made here because it allocates: a rank that threw std::bad_alloc instead would wait for the others again.
        return message.empty() ? nullptr : std::make_exception_ptr(FailedEverywhere(message));
    });
}

void Mailbox::begin_superstep() {
    const std::lock_guard held(mutex_);
    superstep_ = reduction_.number();
    messages_.erase(messages_.begin(), messages_.lower_bound(superstep_));
    work_counts_ = {};
}

void Mailbox::send(int to, SearchMessage::Kind kind, std::string_view body) {
    std::string bytes;
    bytes.reserve(body.size() + sizeof(MessageTrailer));
    bytes.append(body);
    const std::lock_guard held(mutex_);
    work_counts_.sent += kind == SearchMessage::work;
    or_abort([&] { post(to, {superstep_, Content::search_message, kind}, std::move(bytes)); });
}

std::optional<SearchMessage> Mailbox::receive() {
    const std::unique_lock held(mutex_, std::try_to_lock);
    if (!held) return std::nullopt;
    return or_abort([&]() -> std::optional<SearchMessage> {
        std::deque<SearchMessage>& waiting = messages_[superstep_];
        if (waiting.empty()) take_in();
        if (waiting.empty()) return std::nullopt;
        SearchMessage message = std::move(waiting.front());
        waiting.pop_front();
        work_counts_.received += message.kind == SearchMessage::work;
        return message;
    });
}

Mailbox::WorkCounts Mailbox::work_counts() {
    const std::lock_guard held(mutex_);
    return work_counts_;
}

}  // namespace psearch
