// Puts results back into the order of the input, by merging the parcels that they arrive in.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "psearch/cluster/file.hpp"
#include "psearch/cluster/parcel.hpp"
#include "psearch/cluster/ranges.hpp"

namespace psearch::cluster {

using ResultSink = std::function<void(const Result&, std::string_view moves)>;

/// Where on disk the bytes of a parcel lie.
struct Shelf {
    std::shared_ptr<const File> file;
    std::uint64_t offset = 0;
    std::size_t bytes = 0;

    std::string fetch() const { return file->read(offset, bytes); }
};

/// Results that wait behind a hard instance go to disk, so its memory does not grow with their number.
class Sequencer {
  public:
    static constexpr std::size_t default_room = std::size_t{4} << 20U;

    /// Each of `indices` must be added once at most. `room` is for the bytes that wait in memory.
    Sequencer(Ranges indices, ResultSink sink, std::size_t room = default_room);
    ~Sequencer();

    /// `shelf` is a copy that is on disk already, if there is one.
    void add(Parcel parcel, Shelf shelf = {});
    /// Adds only the results whose places in the parcel are `wanted`; `first` is the index of the first of those.
    void add(Shelf shelf, std::uint64_t first, std::vector<bool> wanted);

    /// Gives the sink every result whose turn has come.
    void release();
    /// Gives it `stand_in` in place of the result that is next, which must be missing, and then those that were
    /// waiting.
    void fill_gap(const Result& stand_in);

    std::optional<std::uint64_t> next_index() const {
        return left_.empty() ? std::nullopt : std::optional(left_.back().begin);
    }
    bool holds_results() const { return !heap_.empty() && !left_.empty(); }

  private:
    class Source;
    struct Waiting {
        std::uint64_t index;  // of the source's next result
        std::unique_ptr<Source> source;

        bool operator<(const Waiting& other) const { return index > other.index; }
    };

    void wait(std::uint64_t index, std::unique_ptr<Source> source);
    Shelf spill(std::string_view bytes);
    void emit(const Result& result, std::string_view moves);
    bool is_next(std::uint64_t index) const { return !left_.empty() && left_.back().begin == index; }

    Ranges left_;  // in reverse
    ResultSink sink_;
    std::vector<Waiting> heap_;
    std::size_t room_;
    std::shared_ptr<const File> scratch_;
};

}  // namespace psearch::cluster
