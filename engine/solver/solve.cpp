// The library call.
#include <mutex>

#include "psearch/solver/solver.hpp"

namespace psearch {
namespace {

class Collector final : public Listener {
  public:
    explicit Collector(std::size_t count) : places_(count, {0, 0}) {}

    void finished(Results results) override {
        const std::lock_guard held(mutex_);
        for (std::size_t i = 0; i < results.size(); ++i) places_[results.list[i].index] = {parts_.size() + 1, i};
        parts_.push_back(std::move(results));
    }

    Results in_order() const {
        Results all;
        all.list.reserve(places_.size());
        for (const auto& [part, place] : places_) {
            if (part == 0) {
                all.add({.index = all.size()}, "");
            } else {
                all.add(parts_[part - 1].list[place], parts_[part - 1].moves[place]);
            }
        }
        return all;
    }

  private:
    std::mutex mutex_;
    std::vector<Results> parts_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> places_;  // the part from 1, and the place in it
};

}  // namespace

Results solve(const Puzzle& puzzle, Batch batch, const Settings& settings) {
    const std::size_t count = batch.size();
    Solver solver(puzzle, settings);
    solver.submit({std::make_shared<const Batch>(std::move(batch)), 0, count, 0, {}});
    solver.close();
    Collector collector(count);
    solver.run(collector);
    return collector.in_order();
}

}  // namespace psearch
