// Results as lines of text or JSON.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "psearch/batch.hpp"
#include "psearch/cluster/file.hpp"

namespace psearch::cli {

inline constexpr std::array<std::string_view, 2> format_names{"text", "json"};

struct Style {
    bool json = false;
    bool moves = false;  // JSON always has them, if the results do
};

class ResultWriter {
  public:
    ResultWriter(const cluster::OutputFile& output, Style style, const std::vector<std::string>& heuristics);

    void write(const Result& result, std::string_view moves, std::string_view id);
    void flush();

  private:
    char* text(char* out, const Result& result, std::string_view moves) const;
    char* json(char* out, const Result& result, std::string_view moves, std::string_view id) const;

    const cluster::OutputFile& output_;
    Style style_;
    std::vector<std::string> heuristics_;  // quoted
    std::size_t longest_heuristic_ = 0;
    std::string buffer_;
    std::size_t filled_ = 0;
};

/// How many results have each status.
class Tally {
  public:
    void add(Status status) { ++counts_[static_cast<int>(status)]; }
    std::uint64_t operator[](Status status) const { return counts_[static_cast<int>(status)]; }
    std::uint64_t limited() const { return (*this)[Status::timeout] + (*this)[Status::out_of_memory]; }
    /// As in "7 solved, 3 too difficult".
    std::string show() const;

  private:
    std::array<std::uint64_t, status_names.size()> counts_{};
};

}  // namespace psearch::cli
