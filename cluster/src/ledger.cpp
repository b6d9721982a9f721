#include "psearch/cluster/ledger.hpp"

#include <algorithm>
#include <set>

#include "psearch/solver/solver.hpp"

namespace psearch::cluster {

Ledger::Ledger(const Ranges& indices, ResultSink sink)
    : indices_(indices),
      wanted_(indices),
      sequencer_(indices, std::move(sink)),
      total_(count(indices)),
      left_(total_) {}

void Ledger::search_only(const Ranges& indices) {
    wanted_ = intersection(indices_, indices);
    left_ = count(wanted_);
}

void Ledger::recover(const History& history, const std::optional<Attempt>& attempt) {
    is_recovered_.resize(history.heading.identity.instances);
    checkpoints_.insert(history.checkpoints.begin(), history.checkpoints.end());

    std::vector<bool> is_proved_later(is_recovered_.size());
    std::vector<std::pair<const History::Entry*, std::set<std::uint64_t>>> unproved;
    for (auto entry = history.entries.rbegin(); entry != history.entries.rend(); ++entry) {
        std::set<std::uint64_t> fallbacks;
        take(*entry, [&](const Result& result) {
            const bool stands = !attempt || (!is_proved(result.status) && !contains(wanted_, result.index));
            const bool is_accepted = stands || attempt->accepts(result, history.attempts[entry->attempt]);
            if (!is_proved(result.status)) {
                if (is_accepted && !is_proved_later[result.index]) fallbacks.insert(result.index);
                return false;
            }
            is_proved_later[result.index] = true;
            checkpoints_.erase(result.index);
            return is_accepted;
        });
        if (!fallbacks.empty()) unproved.emplace_back(&*entry, std::move(fallbacks));
    }
    for (const auto& each : unproved) {
        take(*each.first, [&](const Result& result) { return each.second.contains(result.index); });
    }
    done_ = recovered_;
}

void Ledger::take(const History::Entry& entry, const std::function<bool(const Result&)>& will_do) {
    const std::string bytes = entry.parcel.fetch();
    std::vector<bool> wanted;
    std::optional<std::uint64_t> first;
    for (ParcelReader reader(bytes); reader.next();) {
        const Result& result = reader.result();
        if (!contains(indices_, result.index)) throw Malformed();
        wanted.push_back(will_do(result) && !is_recovered_[result.index]);
        if (!wanted.back()) continue;
        if (!first) first = result.index;
        is_recovered_[result.index] = true;
        ++recovered_;
        left_ -= contains(wanted_, result.index) ? 1 : 0;
    }
    if (first) sequencer_.add(entry.parcel, *first, std::move(wanted));
}

std::vector<Task> Ledger::tasks() const {
    std::vector<Task> untried;
    std::vector<Task> interrupted;
    for (const Range& range : wanted_) {
        if (is_recovered_.empty()) {
            untried.push_back({range, ""});
            continue;
        }
        for (std::uint64_t index = range.begin; index < range.end; ++index) {
            if (is_recovered_[index]) continue;
            if (checkpoints_.contains(index)) {
                interrupted.push_back({{index, index + 1}, checkpoint_of(index)});
            } else if (!untried.empty() && untried.back().range.end == index) {
                ++untried.back().range.end;
            } else {
                untried.push_back({{index, index + 1}, ""});
            }
        }
    }
    untried.insert(untried.end(), interrupted.begin(), interrupted.end());
    return untried;
}

void Ledger::finished(Parcel parcel) {
    // The checkpoint of a search that hit a limit stays, for a run with higher ones.
    if (checkpoints_.lower_bound(parcel.span.begin) != checkpoints_.lower_bound(parcel.span.end)) {
        for (ParcelReader reader(parcel.bytes); reader.next();) {
            if (is_proved(reader.result().status)) checkpoints_.erase(reader.result().index);
            if (latest_ == reader.result().index) latest_.reset();
        }
    }
    done_ += parcel.count;
    left_ -= parcel.count;
    progressed_ = true;
    Shelf shelf = journal_ != nullptr ? journal_->add(parcel) : Shelf{};
    sequencer_.add(std::move(parcel), std::move(shelf));
}

void Ledger::advanced(const Checkpoint& checkpoint) {
    latest_ = checkpoint.index;
    Checkpoint& kept = checkpoints_[checkpoint.index];
    const bool is_new = progress_in(kept.state) != progress_in(checkpoint.state);
    kept = checkpoint;
    progressed_ |= is_new;
    if (is_new && journal_ != nullptr) journal_->add(checkpoint);
}

void Ledger::flush() {
    if (journal_ != nullptr) journal_->flush(checkpoints_);
    sequencer_.release();
}

Result Ledger::pending(std::uint64_t index) const {
    const auto found = checkpoints_.find(index);
    return {.index = index, .cost = found != checkpoints_.end() ? found->second.lower_bound : 0};
}

void Ledger::release_finished() {
    for (sequencer_.release(); sequencer_.holds_results();) sequencer_.fill_gap(pending(*sequencer_.next_index()));
}

void Ledger::release_all() {
    for (sequencer_.release(); sequencer_.next_index();) sequencer_.fill_gap(pending(*sequencer_.next_index()));
}

std::string Ledger::checkpoint_of(std::uint64_t index) const {
    const auto found = checkpoints_.find(index);
    return found != checkpoints_.end() ? found->second.state : "";
}

const Checkpoint* Ledger::latest_checkpoint() const { return latest_ ? &checkpoints_.at(*latest_) : nullptr; }

}  // namespace psearch::cluster
