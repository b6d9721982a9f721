#include "runtime/pages.hpp"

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

void touch_pages(const char* data, std::size_t bytes, std::size_t page) {
    for (std::size_t at = 0; at < bytes; at += page) {
        [[maybe_unused]] const char byte = static_cast<const volatile char*>(data)[at];
    }
}

}  // namespace psearch
