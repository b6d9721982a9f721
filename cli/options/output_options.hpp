// The options that say where `solve` and `explore` write: -o, --format, --stats and --wall-time.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "options/arguments.hpp"

namespace psearch::cli {

struct OutputOptions {
    std::string path;
    bool json = false;
    std::string stats_path;
    std::optional<double> wall_time;

    void declare(Arguments& arguments, const std::string& help_of_output);
    /// The output, unless that is a stream.
    std::vector<std::string> files() const;
    /// On rank 0, before the input is read: starts the timer of --wall-time. Throws UsageError if one file would
    /// overwrite another.
    void start(const std::vector<std::string>& inputs) const;
};

}  // namespace psearch::cli
