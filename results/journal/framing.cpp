#include "psearch/results/journal/framing.hpp"

#include <xxhash.h>

#include "psearch/base/bytes.hpp"

namespace psearch::results {
namespace {

std::uint64_t record_checksum(RecordKind kind, std::string_view payload) {
    return XXH3_64bits_withSeed(payload.data(), payload.size(), static_cast<std::uint64_t>(kind));
}

}  // namespace

void append_record(std::string& out, RecordKind kind, std::string_view payload) {
    const RecordHeader header{static_cast<std::uint32_t>(payload.size()), kind, record_checksum(kind, payload)};
    out.append(bytes_of(header)).append(payload);
}

bool RecordScanner::next() {
    if (file_.read_into(end_, std::as_writable_bytes(std::span(&header_, 1))) < sizeof header_) return false;
    if (end_ + sizeof header_ + header_.size > size_) return false;
    payload_ = file_.read(end_ + sizeof header_, header_.size);
    damaged_ = record_checksum(header_.kind, payload_) != header_.checksum;
    if (!damaged_) end_ += sizeof header_ + header_.size;
    return !damaged_;
}

}  // namespace psearch::results
