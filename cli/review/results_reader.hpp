// The results in a file of either format, one after another.
#pragma once

#include <utility>

#include "psearch/domain/text_source.hpp"
#include "saved_result.hpp"

namespace psearch::cli {

class ResultsReader {
  public:
    explicit ResultsReader(TextSource source) : source_(std::move(source)) {}

    /// False at the end. Throws UsageError, as `FILE:LINE: cause`.
    bool next(SavedResult& result);

    const std::string& name() const { return source_.name(); }
    /// Whether the results so far were text, which has no indices and no times.
    bool is_text() const { return format_ == Format::text; }

  private:
    enum class Format { unknown, text, json };

    bool parse(std::string_view line, SavedResult& result);

    TextSource source_;
    std::string_view rest_;
    Format format_ = Format::unknown;
    std::uint64_t line_ = 0;
    std::uint64_t count_ = 0;
    std::string title_fault_;  // what is wrong with the first title, should no result follow
};

}  // namespace psearch::cli
