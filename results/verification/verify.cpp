#include "psearch/results/verification/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <map>
#include <mutex>

#include "psearch/results/formats/output_format.hpp"
#include "psearch/solver/solver.hpp"

namespace psearch::results {
namespace {

std::string in_words(Status status, Cost cost) {
    return status == Status::solved ? std::to_string(cost) : std::string(text_of(status));
}

/// Extends the last discrepancy if `next` follows it and has the same cause, so that a cut-off file gives only one.
void add_or_extend(std::vector<Discrepancy>& discrepancies, Discrepancy next) {
    Discrepancy* const last = discrepancies.empty() ? nullptr : &discrepancies.back();
    if (last != nullptr && last->last + 1 == next.first && last->cause == next.cause) {
        last->last = next.last;
    } else {
        discrepancies.push_back(std::move(next));
    }
}

/// What the results file says of one instance.
struct Claim {
    std::uint64_t line = 0;  // 0 until it is read
    Cost cost = 0;
    Status status = Status::pending;
    bool refuted = false;
};

class Verifier {
  public:
    Verifier(const Puzzle& puzzle, const Batch& batch, const std::optional<Ranges>& only);

    // The steps, in order.
    void replay_all(ResultReader& reader, int threads);
    void find_missing();
    void solve_again(Settings settings);
    Verification finish();

  private:
    bool is_wanted(std::uint64_t instance) const;
    bool record_claim(SavedResult& result, bool by_order);
    void compare(std::size_t instance, const Result& truth, Cost limit);
    void refute(std::size_t instance, std::string cause);

    const Puzzle& puzzle_;
    const Batch& batch_;
    std::vector<std::uint64_t> only_;  // ascending from 0; empty for all
    std::vector<Claim> claims_;        // one an instance
    Verification found_;
};

Verifier::Verifier(const Puzzle& puzzle, const Batch& batch, const std::optional<Ranges>& only)
    : puzzle_(puzzle), batch_(batch), claims_(batch.size()) {
    const Ranges selection = select_instances(only, batch.size());
    found_.instances = count(selection);
    if (!only) return;
    only_.reserve(found_.instances);
    for (const Range& range : selection) {
        for (std::uint64_t index = range.begin; index < range.end; ++index) only_.push_back(index);
    }
}

void Verifier::find_missing() {
    for (std::size_t i = 0; i < claims_.size(); ++i) {
        if (claims_[i].status != Status::pending || !is_wanted(i)) continue;
        const std::uint64_t line = claims_[i].line;
        add_or_extend(found_.discrepancies,
                      {DiscrepancyKind::missing, line, i + 1, i + 1, line == 0 ? "no result" : "still pending"});
    }
}

/// Threads take turns at reading a block, which each then replays by itself.
void Verifier::replay_all(ResultReader& reader, int threads) {
    const std::size_t block_size = std::min<std::size_t>(1024, batch_.size() + 1);
    std::mutex mutex;
    bool reading = true;

    const auto work = [&] {
        Player player(puzzle_);
        std::vector<SavedResult> block(block_size);
        for (std::unique_lock lock(mutex); reading;) {
            std::size_t filled = 0;
            reading = false;  // and stays so if the reader throws
            while (filled < block_size && reader.next(block[filled])) {
                if (record_claim(block[filled], reader.is_text())) ++filled;
            }
            reading = filled == block_size;
            lock.unlock();

            std::vector<std::pair<std::size_t, std::string>> faults;
            for (std::size_t i = 0; i < filled; ++i) {
                const std::size_t instance = block[i].index - 1;
                std::string fault = fault_in_moves(player, batch_.instances[instance], block[i]);
                if (!fault.empty()) faults.emplace_back(instance, std::move(fault));
            }

            lock.lock();
            found_.replayed += filled - faults.size();
            for (auto& [instance, fault] : faults) refute(instance, std::move(fault));
        }
    };
    std::vector<std::future<void>> others(std::min<std::size_t>(threads - 1, batch_.size() / block_size));
    for (std::future<void>& other : others) other = std::async(std::launch::async, work);
    work();
    for (std::future<void>& other : others) other.get();
}

bool Verifier::is_wanted(std::uint64_t instance) const {
    return only_.empty() || std::binary_search(only_.begin(), only_.end(), instance);
}

/// Matches a result with its instance, by its index or `by_order` in the file. True if its moves have to be replayed.
bool Verifier::record_claim(SavedResult& result, bool by_order) {
    if (by_order && !only_.empty()) {
        // The n-th line answers the n-th selected instance. Surplus lines are numbered on from the end of the batch.
        result.index =
            result.index <= only_.size() ? only_[result.index - 1] + 1 : claims_.size() + result.index - only_.size();
    }
    const std::uint64_t index = result.index;
    if (index > claims_.size()) {
        add_or_extend(found_.discrepancies, {DiscrepancyKind::extra, result.line, index, index,
                                             fmt::format("the input ends at instance {}", claims_.size())});
        return false;
    }
    if (!is_wanted(index - 1)) return false;
    Claim& claim = claims_[index - 1];
    if (claim.line != 0) {
        found_.discrepancies.push_back({DiscrepancyKind::doubled, result.line, index, index,
                                        fmt::format("line {} has its result too", claim.line)});
        return false;
    }
    claim = {result.line, result.cost, result.status};

    if (!result.id.empty() && result.id != batch_.ids[index - 1]) {
        refute(index - 1,
               fmt::format("the id is {}, but the input has {}", excerpt(result.id), excerpt(batch_.ids[index - 1])));
    } else if (result.status == Status::solved && (result.has_moves || result.cost == 0)) {
        return true;
    } else if (result.status != Status::pending) {
        ++(is_proved(result.status) ? found_.unproved : found_.unanswered);
    }
    return false;
}

void Verifier::solve_again(Settings settings) {
    const Cost limit = settings.max_cost.value_or(puzzle_.default_max_cost());
    Cost highest = limit;
    for (const Claim& claim : claims_) {
        if (claim.status == Status::solved && !claim.refuted) highest = std::max(highest, claim.cost);
        if (claim.status == Status::over_limit && limit == infinite) {
            throw UsageError("some results say \"too difficult\": give the --max-cost that they were solved with");
        }
    }

    // Each claim needs a search only as deep as the claim itself goes.
    std::map<Cost, std::vector<std::size_t>> by_limit;
    for (std::size_t i = 0; i < claims_.size(); ++i) {
        const Claim& claim = claims_[i];
        if (claim.refuted || !is_proved(claim.status)) continue;
        const bool beyond = claim.status == Status::solved && claim.cost > limit;
        by_limit[claim.status == Status::unsolvable ? infinite : beyond ? highest : limit].push_back(i);
    }

    settings.moves = false;
    for (const auto& [max_cost, instances] : by_limit) {
        Batch part;
        for (const std::size_t instance : instances) {
            part.instances.add(batch_.instances[instance]);
            part.ids.add("");
        }
        settings.max_cost = max_cost;
        const Results truths = solve(puzzle_, std::move(part), settings);
        for (std::size_t i = 0; i < instances.size(); ++i) compare(instances[i], truths.list[i], max_cost);
    }
}

/// `truth` was found with the cost limit `limit`.
void Verifier::compare(std::size_t instance, const Result& truth, Cost limit) {
    const Claim& claim = claims_[instance];
    const bool solved = claim.status == Status::solved;
    const auto contradict = [&](std::string_view answer) {
        refute(instance, fmt::format("the result is {}, but {}", in_words(claim.status, claim.cost), answer));
    };
    if (truth.status == Status::solved && (!solved || claim.cost != truth.cost)) {
        const bool limited = claim.status == Status::over_limit;
        contradict(fmt::format("the optimum is {}{}", truth.cost,
                               limited ? fmt::format(", within --max-cost {}", limit) : ""));
    } else if (solved && truth.status == Status::unsolvable) {
        contradict("there is no solution");
    } else if (solved && truth.status == Status::over_limit) {
        contradict(fmt::format("no solution costs {} or less", limit));
    } else if (solved && truth.cost > claim.cost) {
        contradict(fmt::format("every solution costs at least {}", truth.cost));
    } else {
        ++(is_proved(truth.status) ? found_.confirmed : found_.undecided);
    }
}

void Verifier::refute(std::size_t instance, std::string cause) {
    claims_[instance].refuted = true;
    found_.discrepancies.push_back(
        {DiscrepancyKind::wrong, claims_[instance].line, instance + 1, instance + 1, std::move(cause)});
}

Verification Verifier::finish() {
    std::sort(found_.discrepancies.begin(), found_.discrepancies.end(), [](const Discrepancy& a, const Discrepancy& b) {
        return std::pair(a.first, a.line) < std::pair(b.first, b.line);
    });
    return std::move(found_);
}

}  // namespace

Verification verify(const Puzzle& puzzle, const Batch& batch, ResultReader& reader, const VerifyRequest& request,
                    const Settings& settings) {
    Verifier verifier(puzzle, batch, request.only);
    verifier.replay_all(reader, std::max(settings.threads, 1));
    verifier.find_missing();
    if (request.optimal) verifier.solve_again(settings);
    return verifier.finish();
}

std::size_t bytes_for_verifying(const Batch& batch, const VerifyRequest& request) {
    const std::uint64_t selected = request.only ? count(select_instances(request.only, batch.size())) : 0;
    return batch.size() * sizeof(Claim) + selected * sizeof(std::uint64_t);
}

std::string fault_in_moves(Player& player, std::string_view instance, const SavedResult& result) {
    Replay replay = player.replay(instance, result.moves);
    if (!replay.fault.empty() || replay.cost == result.cost) return std::move(replay.fault);
    return fmt::format("the moves cost {}, not {}", replay.cost, result.cost);
}

}  // namespace psearch::results
