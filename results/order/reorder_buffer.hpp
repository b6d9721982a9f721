// Puts results, which finish in any order, back into the order of the input.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "psearch/base/file.hpp"
#include "psearch/results/order/ranges.hpp"
#include "psearch/results/order/result_batch.hpp"

namespace psearch::results {

using ResultSink = std::function<void(const Result&, std::string_view moves)>;

/// Where on disk the bytes of a result batch lie.
struct FileRegion {
    std::shared_ptr<const File> file;
    std::uint64_t offset = 0;
    std::size_t bytes = 0;

    std::string read() const { return file->read(offset, bytes); }
};

/// A k-way merge of result batches, each of which is sorted by index. One hard instance can hold back any number of
/// later results, so beyond a fixed amount of memory they wait on disk.
class ReorderBuffer {
  public:
    static constexpr std::size_t default_room = std::size_t{4} << 20U;

    /// Each of `indices` may be added once. `room` is the number of bytes that may wait in memory.
    ReorderBuffer(Ranges indices, ResultSink sink, std::size_t room = default_room);
    ~ReorderBuffer();

    /// `copy` is where the batch lies on disk already, if it does. That spares a temporary file.
    void add(ResultBatch batch, FileRegion copy = {});
    /// Adds some results of a stored batch: the i-th if `wanted[i]`, or all if `wanted` is empty. `first` is the index
    /// of the first of those.
    void add(FileRegion stored, std::uint64_t first, std::vector<bool> wanted);

    /// Gives the sink the results up to the first that is missing.
    void release();
    /// Gives the sink `placeholder` for the missing result at `next_index`, and then does `release`.
    void fill_gap(const Result& placeholder);

    /// The index that the sink gets next; nothing once it has had all.
    std::optional<std::uint64_t> next_index() const {
        return left_.empty() ? std::nullopt : std::optional(left_.back().begin);
    }
    bool holds_results() const { return !heap_.empty() && !left_.empty(); }

  private:
    class BatchCursor;
    struct WaitingBatch {
        std::uint64_t index;  // of the cursor's next result
        std::unique_ptr<BatchCursor> cursor;

        bool operator<(const WaitingBatch& other) const { return index > other.index; }  // the least index on top
    };

    void push(std::uint64_t index, std::unique_ptr<BatchCursor> cursor);
    FileRegion spill(std::string_view bytes);
    void emit(const Result& result, std::string_view moves);
    bool is_next(std::uint64_t index) const { return !left_.empty() && left_.back().begin == index; }

    Ranges left_;  // what the sink has not had, the last range first
    ResultSink sink_;
    std::vector<WaitingBatch> heap_;
    std::size_t room_;
    std::shared_ptr<const File> spill_file_;
};

}  // namespace psearch::results
