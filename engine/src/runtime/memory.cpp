#include "psearch/runtime/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

namespace psearch {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t huge_page = std::size_t{2} << 20U;
constexpr std::size_t least_mapped = std::size_t{128} << 10U;  // from here on, freeing must lower the resident size

std::size_t round_up(std::size_t bytes, std::size_t unit) { return (bytes + unit - 1) / unit * unit; }

char* map(std::size_t bytes, int flags) {
    void* data = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    if (data == MAP_FAILED) throw std::bad_alloc();
    return static_cast<char*>(data);
}

/// Only aligned stretches get huge pages, so this maps more and trims both ends.
void* map_huge(std::size_t bytes) {
    const std::size_t length = round_up(bytes, getpagesize());
    char* const mapped = map(length + huge_page, 0);
    const auto address = reinterpret_cast<std::uintptr_t>(mapped);
    const std::size_t before = round_up(address, huge_page) - address;
    if (before != 0) munmap(mapped, before);
    munmap(mapped + before + length, huge_page - before);
    madvise(mapped + before, length, MADV_HUGEPAGE);
    // A page that is first read is mapped twice, and the second time interrupts every other thread.
    for (std::size_t at = 0; at < length; at += getpagesize()) static_cast<volatile char*>(mapped)[before + at] = 0;
    return mapped + before;
}

}  // namespace

void Memory::take(std::size_t bytes) {
    std::size_t used = used_.load();
    do {
        if (bytes > limit_ - used) throw std::bad_alloc();
    } while (!used_.compare_exchange_weak(used, used + bytes));
    try {
        if (parent_ != nullptr) parent_->take(bytes);
    } catch (const std::bad_alloc&) {
        used_ -= bytes;
        throw;
    }
    for (std::size_t peak = peak_.load(); peak < used + bytes && !peak_.compare_exchange_weak(peak, used + bytes);) {
    }
}

void Memory::give_back(std::size_t bytes) {
    for (Memory* account = this; account != nullptr; account = account->parent_) account->used_ -= bytes;
}

Block::Block(Memory& memory, std::size_t bytes) : charge_(memory, bytes) {
    if (bytes >= huge_page) {
        data_ = map_huge(bytes);
    } else if (bytes >= least_mapped) {
        data_ = map(bytes, MAP_POPULATE);
    } else {
        data_ = std::memset(operator new (bytes, std::align_val_t{cache_line}), 0, bytes);
    }
}

Block::~Block() {
    if (bytes() >= least_mapped) {
        munmap(data_, bytes());
    } else {
        operator delete (data_, std::align_val_t{cache_line});
    }
}

}  // namespace psearch
