// One shard of the visited table: an exact hash map with open addressing, for one thread at a time.
//
// A bucket is a few whole cache lines: a word of one-byte tags, then entries with no padding. One comparison of the
// tags settles most look-ups, and an entry that finds its bucket full goes on to the next. The bucket follows the order
// of the hashes, so growing reads and writes memory in sequence.
#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "psearch/base/bytes.hpp"
#include "psearch/base/memory.hpp"

namespace psearch {

template <class Key, class Value>
class VisitedShard {
    static_assert(std::endian::native == std::endian::little);
    static constexpr std::size_t line = 64;
    static constexpr std::size_t entry_bytes = sizeof(Key) + sizeof(Value);
    static constexpr std::size_t lines = (sizeof(std::uint64_t) + 5 * entry_bytes + line - 1) / line;
    static constexpr unsigned slots = std::min<std::size_t>(7, (lines * line - sizeof(std::uint64_t)) / entry_bytes);
    static constexpr double most_load = 0.85;

  public:
    struct alignas(line) Bucket {
        std::uint64_t tags;  // byte i is entry i's, with its top bit set; byte 7 is the number of entries
        std::array<char, lines * line - sizeof(std::uint64_t)> entries;

        unsigned count() const { return tags >> 56U; }
        char* entry(unsigned slot) { return entries.data() + slot * entry_bytes; }
    };

    VisitedShard() = default;
    VisitedShard(Memory& memory, std::size_t capacity)
        : count_(static_cast<std::size_t>(static_cast<double>(capacity) / (slots * most_load)) + 1),
          capacity_(capacity),
          block_(memory, count_ * sizeof(Bucket)) {}

    std::size_t size() const { return size_; }
    std::size_t capacity() const { return capacity_; }
    std::size_t bytes() const { return block_.bytes(); }
    std::size_t bucket_count() const { return count_; }
    Bucket* buckets() const { return block_.as<Bucket>(); }

    static void prefetch(const Bucket* bucket) {
        // A one-line bucket often spills into its neighbour.
        for (std::size_t i = 0; i < std::clamp<std::size_t>(lines, 2, 4); ++i) {
            fetch_ahead(reinterpret_cast<const char*>(bucket) + i * line);
        }
    }

    /// Whether the buckets that `prefetch` fetched for this hash are full. If so, it fetches the next ones.
    bool prefetch_if_crowded(std::uint64_t hash) const {
        Bucket* const home = buckets() + scale(hash, count_);
        Bucket* const last = lines == 1 ? after(home) : home;
        if (home->count() + last->count() < 2 * slots) return false;
        for (std::size_t i = 0; i < 4; ++i) fetch_ahead(reinterpret_cast<const char*>(after(last)) + i * line);
        return true;
    }

    /// Where the key's value is, unaligned; or null. The hash's high bits choose the bucket and its low bits the tag.
    const char* find(const Key& key, std::uint64_t hash) const { return probe(key, hash).value; }

    /// As `find`, but a new key is added with `value`. There must be room.
    char* find_or_add(const Key& key, std::uint64_t hash, const Value& value) {
        const Place place = probe(key, hash);
        if (place.value == nullptr) add(*place.bucket, key, hash, value);
        return place.value;
    }

    void add_new(const Key& key, std::uint64_t hash, const Value& value) {
        Bucket* bucket = buckets() + scale(hash, count_);
        while (bucket->count() == slots) bucket = after(bucket);
        add(*bucket, key, hash, value);
    }

    template <class Visit>
    void for_each(Visit&& visit) const {
        for (Bucket *bucket = buckets(), *end = bucket + count_; bucket != end; ++bucket) {
            for (unsigned slot = 0; slot < bucket->count(); ++slot) {
                visit(load<Key>(bucket->entry(slot)), load<Value>(bucket->entry(slot) + sizeof(Key)));
            }
        }
    }

    void clear() {
        for (std::size_t i = 0; i < count_; ++i) buckets()[i].tags = 0;
        size_ = 0;
    }

  private:
    struct Place {
        Bucket* bucket;
        char* value;
    };

    static std::uint8_t tag_of(std::uint64_t hash) { return static_cast<std::uint8_t>(hash >> 16U) | 0x80U; }
    Bucket* after(Bucket* bucket) const { return bucket + 1 == buckets() + count_ ? buckets() : bucket + 1; }

    Place probe(const Key& key, std::uint64_t hash) const {
        for (Bucket* bucket = buckets() + scale(hash, count_);; bucket = after(bucket)) {
            for (auto hits = matching_bytes(bucket->tags, tag_of(hash)); hits != 0; hits &= hits - 1) {
                char* entry = bucket->entry(std::countr_zero(hits) / 8);
                if (std::memcmp(entry, &key, sizeof(Key)) == 0) return {bucket, entry + sizeof(Key)};
            }
            if (bucket->count() < slots) return {bucket, nullptr};
        }
    }

    void add(Bucket& bucket, const Key& key, std::uint64_t hash, const Value& value) {
        const unsigned slot = bucket.count();
        bucket.tags += (std::uint64_t{1} << 56U) + (std::uint64_t{tag_of(hash)} << 8 * slot);
        std::memcpy(bucket.entry(slot), &key, sizeof(Key));
        std::memcpy(bucket.entry(slot) + sizeof(Key), &value, sizeof(Value));
        ++size_;
    }

    std::size_t count_ = 0;
    std::size_t capacity_ = 0;
    std::size_t size_ = 0;
    Block block_;
};

}  // namespace psearch
