// Self-contained web pages. Each is an HTML file of this folder, with the style sheet and the data written into it.
#pragma once

#include <string>
#include <vector>

#include "psearch/results/formats/result_reader.hpp"
#include "psearch/results/pages/frames.hpp"
#include "psearch/results/statistics/run_statistics.hpp"

namespace psearch::results {

/// A page that plays the solution.
std::string show_page(const SolutionFrames& solution);
/// A page of charts for all the results of the reader: `psearch report`. With `ranks` it also shows each rank's work.
std::string report_page(ResultReader& reader, const std::vector<RankStatistics>& ranks = {});

}  // namespace psearch::results
