#include "psearch/base/memory.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <new>

#include "psearch/base/pages.hpp"
#include "psearch/base/resident_limit.hpp"

namespace psearch {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t least_mapped = std::size_t{128} << 10U;  // from here on, freeing must lower the resident size

void* map_small_pages(std::size_t bytes) {
    void* data = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (data == MAP_FAILED) throw std::bad_alloc();
    return data;
}

void* map_huge_pages(std::size_t bytes) {
    char* const data = map_aligned(bytes);
    madvise(data, bytes, MADV_HUGEPAGE);
    // A page that is first read is mapped twice, and the second time interrupts every other thread.
    for (std::size_t at = 0; at < bytes; at += getpagesize()) static_cast<volatile char*>(data)[at] = 0;
    return data;
}

}  // namespace

std::string show_size(std::size_t bytes) {
    constexpr std::string_view units = "KMGT";
    double number = static_cast<double>(bytes) / 1024;
    std::size_t place = 0;
    for (; number >= 1000 && place + 1 < units.size(); ++place) number /= 1024;
    return fmt::format("{:.{}f}{}", number, number < 10 ? 1 : 0, units[place]);
}

Memory& Memory::unlimited() {
    static Memory account(~std::size_t{0});
    return account;
}

void Memory::limit_process(std::size_t bytes) {
    process_ = std::make_shared<ResidentLimit>(bytes, bytes - std::min(bytes, limit_));
}

void Memory::take(std::size_t bytes) {
    std::size_t used = used_.load();
    do {
        if (bytes > limit_ - used) throw std::bad_alloc();
    } while (!used_.compare_exchange_weak(used, used + bytes));
    try {
        if (process_ && !process_->admits(bytes, used + bytes)) throw std::bad_alloc();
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

SharedCharge::SharedCharge(Memory& memory, std::size_t bytes, int sharers)
    : own_(memory, bytes / sharers),
      process_(memory.process_),
      others_(static_cast<std::ptrdiff_t>(bytes - own_.bytes())) {
    if (process_) process_->exempt(others_);
}

SharedCharge::~SharedCharge() {
    if (process_) process_->exempt(-others_);
}

Block::Block(Memory& memory, std::size_t bytes) : charge_(memory, bytes) {
    if (bytes >= huge_page) {
        data_ = map_huge_pages(bytes);
    } else if (bytes >= least_mapped) {
        data_ = map_small_pages(bytes);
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
