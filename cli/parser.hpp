// Applies a command line to a command's arguments.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "command.hpp"

namespace psearch::cli {

/// `words` follow the command's name. Gives the help if they ask for it. Throws UsageError.
std::optional<std::string> parse(const CommandEntry& command, const Arguments& arguments,
                                 std::span<const std::string> words);

}  // namespace psearch::cli
