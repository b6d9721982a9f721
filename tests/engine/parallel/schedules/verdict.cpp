#include "verdict.hpp"

#include <algorithm>

namespace psearch::simulation {
namespace {

template <class Range, class Predicate>
bool any(const Range& range, Predicate predicate) {
    return std::any_of(range.begin(), range.end(), predicate);
}

/// Out of memory inside `agree` is an outcome. Every other fault is an error.
bool is_error(const Injection& fault) { return fault.exception != Exception::bad_alloc || !fault.position.search; }

const char* check_abort(const JobRecord& record) {
    const auto may_lose_a_message = [](const Injection& fault) {
        return fault.site == Site::exchange || fault.site == Site::allocation;
    };
    if (!any(record.injections, may_lose_a_message)) return "the job was aborted without cause";
    if (any(record.outcomes, [](const RankOutcome& rank) { return !rank.back().error; })) {
        return "a rank went on after the job was aborted";
    }
    return nullptr;
}

const char* check_search(const Scenario& scenario, std::optional<std::uint64_t> result,
                         const std::vector<Injection>& faults) {
    if (result && !faults.empty()) return "a search gave a result despite a fault";
    if (result) return *result == scenario.tree.size() ? nullptr : "a search gave a wrong result";
    if (std::all_of(faults.begin(), faults.end(), is_error)) return "a search was out of memory without cause";
    // A rank's threads report only their first exception, so there an error may hide behind running out of memory.
    const auto must_be_seen = [&](const Injection& fault) {
        return is_error(fault) && scenario.threads[fault.rank] == 1;
    };
    return any(faults, must_be_seen) ? "an error was taken for running out of memory" : nullptr;
}

const char* check_run(const Scenario& scenario, int run, const RunOutcome& outcome, std::vector<Injection> faults) {
    std::erase_if(faults, [&](const Injection& fault) { return fault.position.run != run; });
    for (int search = 0; search < std::ssize(outcome.searches); ++search) {
        std::vector<Injection> own = faults;
        std::erase_if(own, [&](const Injection& fault) { return fault.position.search != search; });
        if (const char* violation = check_search(scenario, outcome.searches[search], own)) return violation;
    }
    if (outcome.error) {
        const auto explains = [&](const Injection& fault) {
            return is_error(fault) && fault.message() == *outcome.error;
        };
        return any(faults, explains) ? nullptr : "a run ended in an error that no fault explains";
    }
    const auto is_outside_agree = [](const Injection& fault) { return !fault.position.search; };
    return any(faults, is_outside_agree) ? "a fault outside `agree` went unnoticed" : nullptr;
}

}  // namespace

const char* find_violation(const Scenario& scenario, const JobRecord& record) {
    if (record.violation != nullptr) return record.violation;
    if (record.was_aborted) return check_abort(record);
    if (any(record.injections, [](const Injection& fault) { return fault.site == Site::exchange; })) {
        return "the exchange failed, and the job was not aborted";
    }
    const RankOutcome& outcome = record.outcomes.front();
    if (any(record.outcomes, [&](const RankOutcome& other) { return other != outcome; })) {
        return "the ranks disagree on the outcome";
    }
    for (int run = 0; run < std::ssize(outcome); ++run) {
        if (const char* violation = check_run(scenario, run, outcome[run], record.injections)) return violation;
    }
    return nullptr;
}

}  // namespace psearch::simulation
