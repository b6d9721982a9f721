// Results in the one compact form in which they travel between ranks, lie in the journal and wait for their turn.
#pragma once

#include <string>
#include <string_view>

#include "psearch/base/serialization.hpp"
#include "psearch/cluster/ranges.hpp"
#include "psearch/erasure/batch.hpp"

namespace psearch::cluster {

struct Parcel {
    Range span;  // from the first result to the last; there may be gaps
    std::uint64_t count = 0;
    std::string bytes;  // the results by ascending index, about 12 bytes each without moves

    static Parcel of(const Results& results);
    static void fields(auto& self, auto& archive) { archive(self.span, self.count, self.bytes); }
};

/// Steps through the bytes of a parcel, which must outlive it. Throws Malformed.
class ParcelReader {
  public:
    explicit ParcelReader(std::string_view bytes) : deserializer_(bytes) {}

    /// Must be called before the first result is read. False after the last.
    bool next();
    const Result& result() const { return result_; }
    std::string_view moves() const { return moves_; }

  private:
    Deserializer deserializer_;
    Result result_;
    std::string_view moves_;
    std::uint64_t following_ = 0;  // the index after that of the last result
};

/// How far the search of one instance has come.
struct Checkpoint {
    std::uint64_t index = 0;
    Cost lower_bound = 0;
    std::string state;  // as the solver gave it

    static void fields(auto& self, auto& archive) { archive(self.index, self.lower_bound, self.state); }
};

}  // namespace psearch::cluster
