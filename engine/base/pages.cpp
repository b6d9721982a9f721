#include "psearch/base/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <new>

namespace psearch {

char* map_aligned(std::size_t bytes) {
    const std::size_t length = round_up(bytes, getpagesize());
    void* const mapped = mmap(nullptr, length + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) throw std::bad_alloc();
    const auto address = reinterpret_cast<std::uintptr_t>(mapped);
    const std::size_t before = round_up(address, huge_page) - address;
    char* const aligned = static_cast<char*>(mapped) + before;
    if (before != 0) munmap(mapped, before);
    munmap(aligned + length, huge_page - before);
    return aligned;
}

/// A file that is read cold gets them by the first advice. One that was just written, and shared memory on most
/// systems, get them only by the second, which needs a small page of each to be there already.
void ask_for_huge_pages(char* data, std::size_t bytes) {
    constexpr int collapse = 25;  // MADV_COLLAPSE, from Linux 6.1; older headers lack the name
    madvise(data, bytes, MADV_HUGEPAGE);
    touch_pages(data, bytes, huge_page);
    madvise(data, bytes, collapse);
}

void touch_pages(const char* data, std::size_t bytes, std::size_t page) {
    for (std::size_t at = 0; at < bytes; at += page) {
        [[maybe_unused]] const char byte = static_cast<const volatile char*>(data)[at];
    }
}

}  // namespace psearch
