// Addresses that the kernel can back with huge pages.
#pragma once

#include <cstddef>

namespace psearch {

inline constexpr std::size_t huge_page = std::size_t{2} << 20U;

constexpr std::size_t round_up(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) / unit * unit; }

/// Maps untouched private memory that starts on a huge page's boundary. Throws std::bad_alloc.
char* map_aligned(std::size_t bytes);

/// For a mapping of a file or of shared memory. It is only advice.
void ask_for_huge_pages(char* data, std::size_t bytes);

/// Reads a byte of each page, which makes it resident.
void touch_pages(const char* data, std::size_t bytes, std::size_t page);

}  // namespace psearch
