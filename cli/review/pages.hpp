// Self-contained web pages: a file of pages/ with its style and its data written into it.
#pragma once

#include <optional>
#include <string>

#include "digest.hpp"
#include "film.hpp"
#include "psearch/domain/text_source.hpp"

namespace psearch::cli {

std::string show_page(const Film& film);
/// `stats` is a file from `solve --stats`. Throws UsageError if it is not.
std::string report_page(const std::string& title, const Digest& digest, std::optional<TextSource> stats);

}  // namespace psearch::cli
