// A group of results, encoded once by the thread that found them. The same bytes travel between ranks, wait in the
// reorder buffer and go into the journal.
#pragma once

#include <string>
#include <string_view>

#include "psearch/base/serialization.hpp"
#include "psearch/erasure/batch.hpp"
#include "psearch/results/order/ranges.hpp"

namespace psearch::results {

struct ResultBatch {
    Range span;  // from the first result to the last; there may be gaps
    std::uint64_t count = 0;
    std::string bytes;  // the results by ascending index, about 12 bytes each without moves

    static ResultBatch encode(const Results& results);
    static void fields(auto& self, auto& archive) { archive(self.span, self.count, self.bytes); }
};

/// Decodes the bytes of a result batch, which must outlive it. Throws Malformed.
class ResultBatchReader {
  public:
    explicit ResultBatchReader(std::string_view bytes) : deserializer_(bytes) {}

    /// Advances to the next result, at first to the first. False after the last.
    bool next();
    const Result& result() const { return result_; }
    std::string_view moves() const { return moves_; }

  private:
    Deserializer deserializer_;
    Result result_;
    std::string_view moves_;
    std::uint64_t following_ = 0;  // the index after that of the last result
};

}  // namespace psearch::results
