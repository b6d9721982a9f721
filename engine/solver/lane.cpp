#include "psearch/solver/lane.hpp"

namespace psearch {
namespace {

constexpr double first_slice = 1e-3;  // an instance that takes longer is pursued on its own
constexpr double longest_slice = 0.1;
constexpr double chunk_seconds = 1e-3;
constexpr std::size_t largest_chunk = 8192;
constexpr std::size_t look_up_group = 256;

}  // namespace

void Floor::add(const Activity& more) {
    const std::lock_guard held(mutex);
    activity.expanded += more.expanded;
    activity.generated += more.generated;
    activity.expanded_in_proof += more.expanded_in_proof;
    activity.stored = std::max(activity.stored, more.stored);
    activity.bytes_sent += more.bytes_sent;
    activity.idle_seconds += more.idle_seconds;
    activity.table_seconds += more.table_seconds;
}

Lane::Lane(Floor& floor, Listener& listener, std::function<void()> recruit)
    : floor_(floor), workshop_(floor.workshop), listener_(listener), recruit_(std::move(recruit)) {}

void Lane::run() try {
    while (!floor_.alarm().raised()) {
        std::optional<Pursuit> pursuit = floor_.agenda.unpark();
        if (!pursuit) {
            if (floor_.agenda.has_many_deferred()) return;
            std::optional<Chunk> chunk = floor_.agenda.take(grain_, workshop_.crew.size());
            if (!chunk) return;
            pursuit = skim(std::move(*chunk));
        }
        recruit_();
        if (pursuit) pursue(std::move(*pursuit));
    }
} catch (...) {
    report();  // what was finished before a domain threw is kept
    throw;
}

/// Answers instances until one is not quick, or until their results should be handed on, and puts the rest back.
std::optional<Pursuit> Lane::skim(Chunk chunk) {
    if (!attempt_) attempt_ = std::make_unique<Attempt>(workshop_, workshop_.solo);
    const std::size_t taken = chunk.size();
    floor_.running += taken;
    results_.list.reserve(taken);
    const Clock::time_point start = Clock::now();
    double searched = 0;
    std::optional<Pursuit> pursuit;
    for (std::size_t place = 0, known = 0; chunk.size() != 0 && !pursuit && searched < 4 * chunk_seconds; ++place) {
        if (place >= known) std::tie(place, known) = std::pair(0, look_up(chunk));
        if (place >= known || !settled_by_perimeter(chunk, place)) {
            attempt_->begin(chunk.batch->instances[chunk.begin], chunk.first_index, chunk.checkpoint,
                            place < known ? radius_ + 1 : 0);
            const Progress progress = attempt_->advance(first_slice, false, floor_.alarm());
            account(*attempt_);
            searched += attempt_->result.seconds;
            if (progress == Progress::finished) {
                results_.add(attempt_->result, attempt_->moves);
            } else {
                // Other lanes keep memory between their searches too, so a shortage is tried again without them.
                const bool crowded =
                    progress == Progress::out_of_memory ? workshop_.crew.size() > 1 : floor_.pursuits > 0;
                pursuit = {{chunk.batch, chunk.begin, chunk.begin + 1, chunk.first_index, {}},
                           std::move(attempt_),
                           progress,
                           crowded,
                           Clock::now() + duration_of(longest_slice)};
            }
        }
        ++chunk.begin;
        ++chunk.first_index;
        chunk.checkpoint.clear();
    }
    const auto done = static_cast<double>(taken - chunk.size());
    grain_ = std::clamp<std::size_t>(static_cast<std::size_t>(done * chunk_seconds / seconds_since(start)), 1,
                                     std::min(4 * grain_, largest_chunk));
    floor_.agenda.put_back(std::move(chunk));
    report();
    floor_.running -= taken - (pursuit ? 1 : 0);
    return pursuit;
}

/// Asks the perimeter about the chunk's first instances, as far as they share a space, and gives their number.
std::size_t Lane::look_up(const Chunk& chunk) try {
    if (!workshop_.method.uses_perimeter) return 0;
    const Problem* problem = &attempt_->pose(chunk.batch->instances[chunk.begin]);
    Stock* const stock = attempt_->stock();
    if (stock == nullptr || !stock->commons().perimeter) return 0;
    turn_to(stock);
    const Clock::time_point start = Clock::now();
    const std::size_t width = problem->start.size();
    const std::size_t most = std::min(look_up_group, chunk.size());
    starts_.resize(most * width);
    std::size_t count = 0;
    while (attempt_->stock() == stock) {
        std::memcpy(&starts_[count * width], problem->start.data(), width);
        if (++count == most) break;
        problem = &attempt_->pose(chunk.batch->instances[chunk.begin + count]);
    }
    costs_.resize(count);
    paths_.resize(workshop_.settings.moves ? look_up_group : 0);
    const GoalLayers& perimeter = *stock->commons().perimeter;
    perimeter.look_up(starts_, costs_, paths_);
    radius_ = perimeter.radius();
    seconds_each_ = static_cast<float>(seconds_since(start) / static_cast<double>(count));
    return count;
} catch (const std::bad_alloc&) {
    return 0;  // the instance's own search reports it
}

bool Lane::settled_by_perimeter(const Chunk& chunk, std::size_t place) {
    const Cost limit = workshop_.method.limit;
    const Cost cost = costs_[place];
    if (cost == infinite && radius_ < limit) return false;
    names_.clear();
    if (cost <= limit && workshop_.settings.moves) {
        attempt_->pose(chunk.batch->instances[chunk.begin]).name(paths_[place], names_);
    }
    results_.add({.index = chunk.first_index,
                  .seconds = seconds_each_,
                  .cost = std::min(cost, limit + 1),
                  .status = cost <= limit ? Status::solved : Status::over_limit,
                  .algorithm = Algorithm::bidirectional},
                 names_);
    ++ledger_.finished;
    return true;
}

void Lane::pursue(Pursuit pursuit) {
    Attempt& attempt = *pursuit.attempt;
    ++floor_.pursuits;
    for (double slice = first_slice; pursuit.progress != Progress::finished;
         slice = std::min(1.5 * slice, longest_slice)) {
        if (pursuit.progress == Progress::out_of_memory) {
            if (pursuit.crowded && !floor_.exclusive) break;
            pursuit.progress = attempt.economise();
        } else if (floor_.alarm().raised()) {
            break;
        } else {
            const bool may_be_joined = floor_.agenda.queued() == 0 || floor_.exclusive;
            pursuit.progress = attempt.advance(slice, may_be_joined, floor_.alarm());
        }
        const int pursuits = floor_.pursuits;
        pursuit.crowded = pursuit.crowded || pursuits > 1;
        account(attempt, floor_.agenda.queued() != 0 ? 1 : static_cast<double>(workshop_.crew.size()) / pursuits);
        const Clock::time_point now = Clock::now();
        if (pursuit.progress == Progress::finished ? !is_proved(attempt.result.status)
                                                   : now >= pursuit.next_checkpoint) {
            listener_.advanced(attempt.index(), attempt.bound(), attempt.save());
            pursuit.next_checkpoint = now + duration_of(checkpoint_interval(seconds_since(now)));
        }
        if (pursuit.progress == Progress::finished) results_.add(attempt.result, attempt.moves);
        report();
        recruit_();
    }
    --floor_.pursuits;
    if (pursuit.progress == Progress::finished) {
        --floor_.running;
        floor_.exclusive = false;
        const bool roomy = workshop_.memory.available() > workshop_.memory.limit() / 4 * 3;
        if (roomy && attempt.result.seconds < longest_slice) attempt_ = std::move(pursuit.attempt);  // for its memory
    } else if (std::exchange(pursuit.progress, Progress::going) == Progress::out_of_memory) {
        floor_.agenda.defer(std::move(pursuit));
    } else {
        floor_.agenda.park(std::move(pursuit));
    }
}

void Lane::account(Attempt& attempt, double threads) {
    turn_to(attempt.stock());
    attempt.account(ledger_, activity_, threads);
}

/// Hands the ledger in, since the next entries are for this stock.
void Lane::turn_to(Stock* stock) {
    if (stock == stock_) return;
    if (stock_ != nullptr && stock_->record(ledger_, floor_.agenda.queued() + floor_.foreseen)) floor_.pause = true;
    ledger_ = {};
    stock_ = stock;
}

void Lane::report() {
    turn_to(nullptr);
    floor_.add(std::exchange(activity_, {}));
    if (results_.size() != 0) listener_.finished(std::exchange(results_, {}));
}

}  // namespace psearch
