#include "psearch/results/run/solve.hpp"

#include <mutex>

#include "psearch/solver/solver.hpp"

namespace psearch::results {
namespace {

/// Lets the solver's threads take turns at the output.
class OutputListener final : public Listener {
  public:
    explicit OutputListener(BatchOutput& output) : output_(output) {}

    void finished(Results results) override {
        if (results.size() > 0) record(ResultBatch::encode(results));
    }
    void advanced(std::uint64_t index, Cost lower_bound, const std::string& checkpoint) override {
        record(Checkpoint{index, lower_bound, checkpoint});
    }

  private:
    void record(auto news) {
        const std::lock_guard lock(mutex_);
        if (has_failed_) return;  // a record after a half-written one could not be read back
        has_failed_ = true;       // and stays so if the output throws
        output_.tracker().add(std::move(news));
        output_.flush();
        has_failed_ = false;
    }

    BatchOutput& output_;
    std::mutex mutex_;
    bool has_failed_ = false;
};

}  // namespace

RunSummary solve_to_file(const Puzzle& puzzle, Batch batch, const OutputRequest& request, Settings settings) {
    settings.moves = request.format.has_moves();
    const auto shared = std::make_shared<const Batch>(std::move(batch));
    Solver solver(puzzle, settings);  // refuses bad settings before any file is touched
    BatchOutput output(puzzle, *shared, settings, request, {settings.process_memory.value_or(settings.memory)});

    for (WorkItem& item : output.tracker().work_items()) {
        solver.submit({shared, item.range.begin, item.range.end, item.range.begin, std::move(item.checkpoint)});
    }
    solver.close();
    OutputListener listener(output);
    solver.run(listener);
    return output.close();
}

}  // namespace psearch::results
