#include "psearch/cluster/journal.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <xxhash.h>

#include <filesystem>
#include <system_error>

namespace psearch::cluster {
namespace {

constexpr std::string_view any_version = "psearch journal ";
constexpr std::string_view first_line = "psearch journal 1\n";

enum class Kind : std::uint32_t { heading = 1, attempt, results, checkpoint };

struct Frame {
    std::uint32_t size;  // of the payload that follows
    Kind kind;
    std::uint64_t checksum;
};

std::uint64_t checksum(Kind kind, std::string_view payload) {
    return XXH3_64bits_withSeed(payload.data(), payload.size(), static_cast<std::uint64_t>(kind));
}

void append(std::string& out, Kind kind, std::string_view payload) {
    const Frame frame{static_cast<std::uint32_t>(payload.size()), kind, checksum(kind, payload)};
    out.append(reinterpret_cast<const char*>(&frame), sizeof frame).append(payload);
}

/// Steps through the records that are whole and sound.
class Records {
  public:
    explicit Records(const File& file) : file_(file), size_(file.size()) {}

    bool next() {
        const std::string head = file_.read(end_, sizeof frame_);
        if (head.size() < sizeof frame_) return false;
        std::memcpy(&frame_, head.data(), sizeof frame_);
        if (end_ + sizeof frame_ + frame_.size > size_) return false;
        payload_ = file_.read(end_ + sizeof frame_, frame_.size);
        damaged_ = checksum(frame_.kind, payload_) != frame_.checksum;
        if (!damaged_) end_ += sizeof frame_ + frame_.size;
        return !damaged_;
    }

    Kind kind() const { return frame_.kind; }
    const std::string& payload() const { return payload_; }
    /// Where the last sound record ends.
    std::uint64_t end() const { return end_; }
    /// Whether `next` stopped at a wrong checksum, rather than at the end of the file.
    bool damaged() const { return damaged_; }

  private:
    const File& file_;
    std::uint64_t size_;
    std::uint64_t end_ = first_line.size();
    Frame frame_{};
    std::string payload_;
    bool damaged_ = false;
};

Heading checked(Heading heading) {
    constexpr std::uint64_t most_instances = std::uint64_t{1} << 34U;
    const Identity& identity = heading.identity;
    if (identity.instances > most_instances || heading.shard >= identity.shards ||
        identity.selection != merged(identity.selection) ||
        (!identity.selection.empty() && identity.selection.back().end > identity.instances)) {
        throw Malformed();
    }
    return heading;
}

std::optional<History> read_records(const std::shared_ptr<const File>& file, bool only_heading) {
    Records records(*file);
    if (!records.next() && !records.damaged()) return std::nullopt;
    if (records.damaged() || records.kind() != Kind::heading) throw Malformed();

    History history;
    history.heading = checked(deserialize<Heading>(records.payload()));
    while (!only_heading && records.next()) {
        const std::size_t size = records.payload().size();
        if (records.kind() == Kind::attempt) {
            history.attempts.push_back(deserialize<Attempt>(records.payload()));
        } else if (records.kind() == Kind::results && !history.attempts.empty()) {
            history.entries.push_back({{file, records.end() - size, size}, history.attempts.size() - 1});
        } else if (records.kind() == Kind::checkpoint) {
            const auto checkpoint = deserialize<Checkpoint>(records.payload());
            history.checkpoints[checkpoint.index] = checkpoint;
            history.checkpoint_bytes += sizeof(Frame) + size;
        } else {
            throw Malformed();
        }
    }
    history.sound_bytes = records.end();
    return history;
}

std::optional<History> read_file(const std::string& path, bool only_heading) try {
    if (!std::filesystem::exists(path)) return std::nullopt;
    const auto file = std::make_shared<const File>(path, O_RDONLY);
    const std::string start = file->read(0, first_line.size());
    if (first_line.starts_with(start)) return read_records(file, only_heading);
    throw UsageError(path + (start.starts_with(any_version) ? " is of a later release of psearch" : " is no journal"));
} catch (const Malformed&) {
    throw UsageError(path + " is damaged");
} catch (const std::system_error& error) {
    if (error.code() == std::errc::no_such_file_or_directory) return std::nullopt;  // its run has just finished
    throw UsageError(fmt::format("cannot read {}: {}", path, error.code().message()));
}

}  // namespace

std::optional<History> read_journal(const std::string& path) { return read_file(path, false); }

std::optional<Heading> read_heading(const std::string& path) {
    std::optional<History> history = read_file(path, true);
    if (!history) return std::nullopt;
    return std::move(history->heading);
}

bool looks_like_journal(const std::string& path) try {
    return std::filesystem::is_regular_file(path) &&
           any_version.starts_with(File(path, O_RDONLY).read(0, any_version.size()));
} catch (const std::system_error&) {
    return false;
}

Journal::Journal(std::string path, const Heading& heading, const Attempt& attempt,
                 const std::optional<History>& history, std::optional<unsigned> permissions)
    : path_(std::move(path)) {
    if (!history) std::filesystem::remove(path_);  // whoever reads the old one keeps it whole
    if (permissions) permissions = (*permissions & permissions_of(path_).value_or(0666)) | 0600U;
    file_ = std::make_shared<File>(path_, O_RDWR | O_CREAT | O_APPEND, permissions);
    if (history) {
        written_ = history->sound_bytes;
        checkpoint_bytes_ = history->checkpoint_bytes;
        file_->truncate(written_);
    } else {
        unwritten_ = first_line;
        append(unwritten_, Kind::heading, serialize(heading));
    }
    append(unwritten_, Kind::attempt, serialize(attempt));
    file_->write(unwritten_);
    written_ += std::exchange(unwritten_, {}).size();
}

Shelf Journal::add(const Parcel& parcel) {
    append(unwritten_, Kind::results, parcel.bytes);
    return {file_, written_ + unwritten_.size() - parcel.bytes.size(), parcel.bytes.size()};
}

void Journal::add(const Checkpoint& checkpoint) {
    const std::string payload = serialize(checkpoint);
    append(unwritten_, Kind::checkpoint, payload);
    checkpoint_bytes_ += sizeof(Frame) + payload.size();
}

void Journal::flush(const Checkpoints& live) {
    constexpr std::uint64_t not_worth_rewriting = 1 << 20;
    file_->write(unwritten_);
    written_ += unwritten_.size();
    unwritten_.clear();
    if (checkpoint_bytes_ > std::max(not_worth_rewriting, written_ / 2)) compact(live);
}

void Journal::compact(const Checkpoints& live) {
    constexpr std::size_t piece = 1 << 20;
    OutputFile shorter(path_, OutputFile::sole_draft);
    std::string bytes(first_line);
    for (Records records(*file_); records.next();) {
        if (records.kind() != Kind::checkpoint) append(bytes, records.kind(), records.payload());
        if (bytes.size() > piece) shorter.write(std::exchange(bytes, {}));
    }
    for (const auto& [index, checkpoint] : live) append(bytes, Kind::checkpoint, serialize(checkpoint));
    shorter.write(bytes);
    shorter.commit();

    const std::lock_guard lock(replacing_);
    file_ = std::make_shared<File>(path_, O_RDWR | O_APPEND);
    written_ = file_->size();
    checkpoint_bytes_ = 0;
}

void Journal::sync() const {
    std::unique_lock lock(replacing_);
    const std::shared_ptr<const File> file = file_;
    lock.unlock();
    file->sync();
}

}  // namespace psearch::cluster
