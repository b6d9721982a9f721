#include "psearch/results/journal/finished_output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <filesystem>
#include <system_error>

#include "psearch/base/serialization.hpp"
#include "psearch/results/statistics/status_counts.hpp"

namespace psearch::results {
namespace {

constexpr std::string_view first_line = "psearch done 1\n";

std::string record_path(const std::string& output) { return follow_links(output) + ".psearch-done"; }

/// Of the record's payload and then the output, so a change to either shows.
std::uint64_t checksum(std::string_view payload, const std::string& output) {
    std::uint64_t hash = XXH3_64bits(payload.data(), payload.size());
    const File file(output, O_RDONLY);
    std::vector<std::byte> piece(1 << 16);
    for (std::uint64_t offset = 0, size = file.size(); offset < size; offset += piece.size()) {
        hash = XXH3_64bits_withSeed(piece.data(), file.read_into(offset, piece), hash);
    }
    return hash;
}

}  // namespace

std::optional<FinishedOutput> FinishedOutput::read(const std::string& output) try {
    const std::string path = record_path(output);
    if (!std::filesystem::is_regular_file(path)) return std::nullopt;
    const File file(path, O_RDONLY);
    if (file.read(0, first_line.size()) != first_line) return std::nullopt;
    const std::string bytes = file.read(first_line.size(), file.size());
    std::string_view payload;
    std::uint64_t stated = 0;
    Deserializer{bytes}(payload, stated);
    if (checksum(payload, output) != stated) return std::nullopt;
    return deserialize<FinishedOutput>(payload);
} catch (const Malformed&) {
    return std::nullopt;
} catch (const std::system_error&) {
    return std::nullopt;
}

void FinishedOutput::write(const std::string& output) const {
    if (::access(output.c_str(), R_OK) != 0) return remove(output);  // no later run could check it
    const std::string payload = serialize(*this);
    Serializer serializer;
    serializer(payload, checksum(payload, output));
    OutputFile file(record_path(output));
    file.write(std::string(first_line) + std::move(serializer).take());
    file.commit();
    if (const auto permissions = permissions_of(output)) ::chmod(record_path(output).c_str(), *permissions & 0666U);
}

void FinishedOutput::remove(const std::string& output) { ::unlink(record_path(output).c_str()); }

bool FinishedOutput::is_of_same_batch(const RunIdentity& run) const {
    return identity.domain == run.domain && identity.instances == run.instances &&
           identity.input_hash == run.input_hash;
}

bool FinishedOutput::answers(const RunIdentity& run) const {
    RunIdentity divided_alike = identity;
    divided_alike.shards = run.shards;
    return divided_alike.difference_from(run).empty();
}

void commit_with_record(OutputFile& output, const std::string& path, const FinishedOutput& record) {
    output.commit();
    if (StatusCounts(record.counts).is_all_proved()) {
        record.write(path);
    } else {
        FinishedOutput::remove(path);
    }
}

}  // namespace psearch::results
