#include "psearch/parallel/tree_reduction.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>

#include "psearch/domain/random.hpp"

namespace psearch {
namespace {

using Value = TreeReduction::Value;
using Values = std::vector<Value>;  // by rank

/// Keeps the bytes sorted, so that the result shows every contribution and not their order.
void merge_sorted(std::string& into, const std::string& other) {
    into += other;
    std::sort(into.begin(), into.end());
}

/// Ranks that take turns, and messages that arrive, in random order.
class ShuffledRanks {
  public:
    explicit ShuffledRanks(int ranks) : random_(ranks) {
        for (int rank = 0; rank < ranks; ++rank) {
            ranks_.emplace_back(rank, ranks, [this](int to, std::uint32_t number, Value value) {
                in_flight_.push_back({to, number, std::move(value)});
                ++messages_;
            });
        }
    }

    /// Runs a series of reductions, each rank at its own pace, and gives their results.
    std::vector<Values> reduce(const std::vector<Values>& series,
                               TreeReduction::Recipients recipients = TreeReduction::Recipients::all) {
        std::vector<Values> results(series.size(), Values(ranks_.size()));
        for (std::size_t left = series.size() * ranks_.size(); left != 0;) {
            if (!in_flight_.empty() && random_.below(2) == 0) deliver_any();
            const int rank = random_.below(ranks_.size());
            TreeReduction& reduction = ranks_[rank];
            if (!reduction.is_under_way()) {
                const std::size_t next = reduction.number();
                if (next < series.size()) reduction.begin(series[next][rank], merge_sorted, recipients);
            } else if (reduction.progress()) {
                results[reduction.number() - 1][rank] = reduction.take_result();
                --left;
            }
        }
        return results;
    }

    int messages() const { return messages_; }

  private:
    struct Part {
        int to;
        std::uint32_t number;
        Value value;
    };

    void deliver_any() {
        const auto part = in_flight_.begin() + random_.below(in_flight_.size());
        ranks_[part->to].deliver(part->number, std::move(part->value));
        in_flight_.erase(part);
    }

    Random random_;
    std::deque<TreeReduction> ranks_;
    std::vector<Part> in_flight_;
    int messages_ = 0;
};

class TreeReductionOnRanks : public testing::TestWithParam<int> {
  protected:
    /// One byte from each rank, counting from `first`.
    Values bytes_from(int first) const {
        Values values;
        for (int rank = 0; rank < ranks; ++rank) values.emplace_back(std::string(1, static_cast<char>(first + rank)));
        return values;
    }
    Value merged_from(int first) const {
        std::string bytes;
        for (int rank = 0; rank < ranks; ++rank) bytes += static_cast<char>(first + rank);
        return bytes;
    }

    const int ranks = GetParam();
    ShuffledRanks job{ranks};
};
// The tree gains a level at 2, 10 and 74 ranks.
INSTANTIATE_TEST_SUITE_P(, TreeReductionOnRanks, testing::Values(1, 2, 9, 10, 73, 74));

TEST_P(TreeReductionOnRanks, GivesEveryRankTheMergeOfEachReductionInASeries) {
    constexpr int reductions = 20;
    std::vector<Values> series;
    for (int i = 0; i < reductions; ++i) series.push_back(bytes_from(i));
    const std::vector<Values> results = job.reduce(series);
    for (int i = 0; i < reductions; ++i) EXPECT_EQ(results[i], Values(ranks, merged_from(i)));
    EXPECT_EQ(job.messages(), reductions * 2 * (ranks - 1));
}

TEST_P(TreeReductionOnRanks, CanGiveTheResultToTheRootAlone) {
    Values expected(ranks, "");
    expected[0] = merged_from(0);
    EXPECT_EQ(job.reduce({bytes_from(0)}, TreeReduction::Recipients::root)[0], expected);
}

TEST_P(TreeReductionOnRanks, TellsEveryRankOfAnyRankWithNoValueAndThenWorksAgain) {
    for (const auto recipients : {TreeReduction::Recipients::all, TreeReduction::Recipients::root}) {
        for (int failed = 0; failed < ranks; ++failed) {
            Values values = bytes_from(0);
            values[failed].reset();
            const std::vector<Values> results = ShuffledRanks(ranks).reduce({values, bytes_from(1)}, recipients);
            EXPECT_EQ(results[0], Values(ranks)) << "rank " << failed;
            EXPECT_EQ(results[1][0], merged_from(1)) << "rank " << failed;
        }
    }
}

}  // namespace
}  // namespace psearch
