// Results as lines of text or JSON.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "psearch/cluster/file.hpp"
#include "psearch/erasure/batch.hpp"

namespace psearch::cli {

inline constexpr std::array<std::string_view, 2> format_names{"text", "json"};

struct Style {
    bool json = false;
    bool moves = false;  // JSON always has them, if the results do

    bool operator==(const Style&) const = default;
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

}  // namespace psearch::cli
