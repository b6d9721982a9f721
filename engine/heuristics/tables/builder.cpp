#include "psearch/heuristics/tables/builder.hpp"

#include <bit>
#include <exception>
#include <stdexcept>
#include <vector>

#include "psearch/base/bytes.hpp"
#include "psearch/parallel/affinity.hpp"

namespace psearch {
namespace {

constexpr std::uint64_t group = 64;         // entries that are scanned at once
constexpr std::uint64_t stretch = 1 << 16;  // entries that a thread takes at once
/// A smaller table stays in the caches as it is, and gives a start state's value without a walk.
constexpr std::uint64_t least_packed = 4'000'000;

/// Bit 7 of each byte, as one byte.
std::uint64_t gather(std::uint64_t top_bits) { return (top_bits >> 7U) * 0x0102040810204080 >> 56U; }

/// Other threads may be writing `depth + 1` to these entries.
void collect(std::uint64_t* words, std::uint64_t first, std::uint64_t last, std::uint8_t depth,
             std::vector<std::uint64_t>& ranks) {
    ranks.clear();
    for (std::uint64_t at = first; at < last; at += group) {
        std::uint64_t found = 0;
        for (unsigned i = 0; i < group / 8; ++i) {
            const std::uint64_t word = std::atomic_ref(words[at / 8 + i]).load(std::memory_order_relaxed);
            found |= gather(matching_bytes(word, depth)) << 8 * i;
        }
        for (; found != 0; found &= found - 1) ranks.push_back(at + std::countr_zero(found));
    }
}

/// Gives the number of entries at `depth`, whose neighbours it has reached.
std::uint64_t sweep(const TableSource& source, std::span<std::uint8_t> distances, std::uint8_t depth, int threads,
                    const StopFlags& stop_flags) {
    const std::uint64_t size = distances.size();
    auto* const words = reinterpret_cast<std::uint64_t*>(distances.data());
    std::uint64_t found = 0;
    std::exception_ptr failure;
#pragma omp parallel num_threads(threads) if (size > 4 * stretch) reduction(+ : found)
    {
        unpin_from_openmp_place();
        std::vector<std::uint64_t> ranks;
#pragma omp for schedule(dynamic)
        for (std::uint64_t first = 0; first < size; first += stretch) {
            try {
                if (stop_flags.stopped()) continue;
                collect(words, first, std::min(first + stretch, size), depth, ranks);
                source.relax(ranks, distances.data(), depth + 1);
                found += ranks.size();
            } catch (...) {
#pragma omp critical
                failure = std::current_exception();
            }
        }
    }
    if (failure) std::rethrow_exception(failure);
    return found;
}

void pack(const Block& distances, std::span<std::uint8_t> bits) {
    const auto* const words = distances.as<const std::uint64_t>();
    for (std::size_t i = 0; i < bits.size(); ++i) bits[i] = gather(words[i] << 6U & 0x8080808080808080);
}

}  // namespace

TableShape::TableShape(const TableSource& source)
    : entries((source.size() + group - 1) / group * group),
      packed(source.packable() && entries >= least_packed),
      bytes(packed ? entries / 8 : entries),
      bytes_to_build(packed ? entries + bytes : bytes) {}

bool build_table(const TableSource& source, std::span<std::uint8_t> table, Memory& memory, int threads,
                 const StopFlags& stop_flags) {
    const TableShape shape(source);
    if (source.goal() >= source.size()) throw std::logic_error("an abstraction's rank is not below its size");
    const Block unpacked = shape.packed ? Block(memory, shape.entries) : Block();
    const std::span distances = shape.packed ? std::span(unpacked.as<std::uint8_t>(), shape.entries) : table;
    std::fill(distances.begin(), distances.end(), Table::far);
    distances[source.goal()] = 0;
    std::uint8_t depth = 0;
    while (depth + 1 < Table::far && sweep(source, distances, depth, threads, stop_flags) != 0) ++depth;
    if (stop_flags.stopped()) return false;
    if (!shape.packed) return true;
    if (depth + 1 == Table::far) throw std::logic_error("a bipartite abstraction is over 253 moves deep");
    pack(unpacked, table);
    return true;
}

}  // namespace psearch
