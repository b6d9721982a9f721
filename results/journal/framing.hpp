// The layout of a journal file: a line of text, and then records, each with its length, kind and checksum.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "psearch/base/file.hpp"

namespace psearch::results {

/// How the first line starts, in every version of the format.
inline constexpr std::string_view journal_prefix = "psearch journal ";
inline constexpr std::string_view journal_first_line = "psearch journal 1\n";

enum class RecordKind : std::uint32_t { heading = 1, run_settings, results, checkpoint };

struct RecordHeader {
    std::uint32_t size;  // of the payload that follows
    RecordKind kind;
    std::uint64_t checksum;
};

void append_record(std::string& out, RecordKind kind, std::string_view payload);

/// Steps through a journal's records, and stops at the first that is cut short or fails its checksum.
class RecordScanner {
  public:
    explicit RecordScanner(const File& file) : file_(file), size_(file.size()) {}

    /// Advances to the next record, at first to the first. False if there is no sound one.
    bool next();

    RecordKind kind() const { return header_.kind; }
    const std::string& payload() const { return payload_; }
    /// The offset at which the last sound record ends.
    std::uint64_t end() const { return end_; }
    /// Whether `next` stopped at a wrong checksum, rather than at the end of the file.
    bool damaged() const { return damaged_; }

  private:
    const File& file_;
    std::uint64_t size_;
    std::uint64_t end_ = journal_first_line.size();
    RecordHeader header_{};
    std::string payload_;
    bool damaged_ = false;
};

}  // namespace psearch::results
