// Reads the results in a file of either format, one after another.
#pragma once

#include <string>
#include <utility>

#include "psearch/base/file.hpp"
#include "psearch/domain/text_source.hpp"
#include "psearch/results/formats/json_line.hpp"

namespace psearch::results {

/// The first result decides the format. Blank lines, comments and title lines before the data are skipped.
class ResultReader {
  public:
    /// "-" is stdin. Throws UsageError if the file cannot be opened.
    explicit ResultReader(const std::string& path);
    explicit ResultReader(TextSource source) : source_(std::move(source)) {}

    /// False at the end. Throws UsageError, as `FILE:LINE: cause`.
    bool next(SavedResult& result);

    const std::string& name() const { return source_.name(); }
    /// Whether the results so far were text, which has no indices and no times.
    bool is_text() const { return is_text_; }

  private:
    /// False for a title line.
    bool parse(std::string_view line, SavedResult& result);

    File file_;
    TextSource source_;
    JsonLineParser json_;
    std::string_view rest_;  // the lines that the source has given and `next` has not
    bool is_text_ = false;
    std::uint64_t line_ = 0;
    std::uint64_t count_ = 0;
    std::string title_fault_;  // why the first title is no result: the error, should no result follow
};

}  // namespace psearch::results
