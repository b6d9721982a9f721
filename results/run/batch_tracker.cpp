#include "psearch/results/run/batch_tracker.hpp"

#include <algorithm>
#include <set>

#include "psearch/solver/solver.hpp"

namespace psearch::results {

BatchTracker::BatchTracker(const Ranges& indices, ResultSink sink)
    : indices_(indices),
      wanted_(indices),
      reorder_buffer_(indices, std::move(sink)),
      total_(count(indices)),
      left_(total_) {}

void BatchTracker::search_only(const Ranges& indices) {
    wanted_ = intersection(indices_, indices);
    left_ = count(wanted_);
}

void BatchTracker::recover(const JournalContents& contents, const std::optional<RunSettings>& settings) {
    is_recovered_.resize(contents.heading.identity.instances);
    checkpoints_.insert(contents.checkpoints.begin(), contents.checkpoints.end());

    const auto is_acceptable = [&](const Result& result, const JournaledBatch& batch) {
        const bool cannot_be_retried = !is_proved(result.status) && !contains(wanted_, result.index);
        return !settings || cannot_be_retried || settings->accepts(result, contents.runs[batch.run]);
    };

    // The first pass goes from the newest batch to the oldest. It recovers proved results, and notes the unproved ones
    // that no later proof has voided.
    std::vector<bool> is_proved_later(is_recovered_.size());
    std::vector<std::pair<const JournaledBatch*, std::set<std::uint64_t>>> unproved;
    for (auto batch = contents.batches.rbegin(); batch != contents.batches.rend(); ++batch) {
        std::set<std::uint64_t> fallbacks;
        recover_from(*batch, [&](const Result& result) {
            if (!is_proved(result.status)) {
                if (!is_proved_later[result.index] && is_acceptable(result, *batch)) fallbacks.insert(result.index);
                return false;
            }
            is_proved_later[result.index] = true;
            checkpoints_.erase(result.index);
            return is_acceptable(result, *batch);
        });
        if (!fallbacks.empty()) unproved.emplace_back(&*batch, std::move(fallbacks));
    }
    // The second pass fills in those, for the instances that are still without a result.
    for (const auto& each : unproved) {
        recover_from(*each.first, [&](const Result& result) { return each.second.contains(result.index); });
    }
    done_ = recovered_;
}

void BatchTracker::recover_from(const JournaledBatch& batch, const std::function<bool(const Result&)>& accept) {
    const std::string bytes = batch.region.read();
    std::vector<bool> wanted;
    std::optional<std::uint64_t> first;
    for (ResultBatchReader reader(bytes); reader.next();) {
        const Result& result = reader.result();
        if (!contains(indices_, result.index)) throw Malformed();
        wanted.push_back(accept(result) && !is_recovered_[result.index]);
        if (!wanted.back()) continue;
        if (!first) first = result.index;
        is_recovered_[result.index] = true;
        ++recovered_;
        left_ -= contains(wanted_, result.index) ? 1 : 0;
    }
    if (first) reorder_buffer_.add(batch.region, *first, std::move(wanted));
}

std::vector<WorkItem> BatchTracker::work_items() const {
    std::vector<WorkItem> untried;
    std::vector<WorkItem> interrupted;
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

void BatchTracker::add(ResultBatch batch) {
    // The checkpoint of a search that hit a limit stays, for a run with higher ones.
    if (checkpoints_.lower_bound(batch.span.begin) != checkpoints_.lower_bound(batch.span.end)) {
        for (ResultBatchReader reader(batch.bytes); reader.next();) {
            if (is_proved(reader.result().status)) checkpoints_.erase(reader.result().index);
            if (latest_ == reader.result().index) latest_.reset();
        }
    }
    done_ += batch.count;
    left_ -= batch.count;
    progressed_ = true;
    FileRegion copy = journal_ != nullptr ? journal_->add(batch) : FileRegion{};
    reorder_buffer_.add(std::move(batch), std::move(copy));
}

void BatchTracker::add(const Checkpoint& checkpoint) {
    latest_ = checkpoint.index;
    Checkpoint& kept = checkpoints_[checkpoint.index];
    const bool is_new = progress_in(kept.state) != progress_in(checkpoint.state);
    kept = checkpoint;
    progressed_ |= is_new;
    if (is_new && journal_ != nullptr) journal_->add(checkpoint);
}

void BatchTracker::flush() {
    if (journal_ != nullptr) journal_->flush(checkpoints_);
    reorder_buffer_.release();
}

Result BatchTracker::pending(std::uint64_t index) const {
    const auto found = checkpoints_.find(index);
    return {.index = index, .cost = found != checkpoints_.end() ? found->second.lower_bound : 0};
}

void BatchTracker::release_finished() {
    for (reorder_buffer_.release(); reorder_buffer_.holds_results();)
        reorder_buffer_.fill_gap(pending(*reorder_buffer_.next_index()));
}

void BatchTracker::release_all() {
    for (reorder_buffer_.release(); reorder_buffer_.next_index();)
        reorder_buffer_.fill_gap(pending(*reorder_buffer_.next_index()));
}

std::string BatchTracker::checkpoint_of(std::uint64_t index) const {
    const auto found = checkpoints_.find(index);
    return found != checkpoints_.end() ? found->second.state : "";
}

const Checkpoint* BatchTracker::latest_checkpoint() const { return latest_ ? &checkpoints_.at(*latest_) : nullptr; }

}  // namespace psearch::results
