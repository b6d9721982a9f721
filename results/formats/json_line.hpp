// Reads a result from a line of JSON, as psearch or any other program writes it.
#pragma once

#include <memory>
#include <string_view>

#include "psearch/results/formats/saved_result.hpp"

namespace psearch::results {

/// Keeps its memory from one line to the next.
class JsonLineParser {
  public:
    JsonLineParser();
    ~JsonLineParser();

    /// Fills a cleared result, whose index stays if the line has none. Members may come in any order. Unknown ones are
    /// ignored, so that files of later releases still open. Throws UsageError, with the cause alone.
    void parse(std::string_view line, SavedResult& result);

  private:
    struct Simdjson;
    std::unique_ptr<Simdjson> simdjson_;
};

}  // namespace psearch::results
