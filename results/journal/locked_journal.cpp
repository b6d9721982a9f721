#include "psearch/results/journal/locked_journal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <filesystem>

#include "psearch/results/files/paths.hpp"
#include "psearch/results/journal/finished_output.hpp"
#include "psearch/results/journal/journal_paths.hpp"

namespace psearch::results {

namespace fs = std::filesystem;

namespace {

void require_journal(const std::string& path) {
    if (!looks_like_journal(path) && fs::exists(path)) {
        throw UsageError(path + " is in the way, and is no journal that can be read; move it, or name another output");
    }
}

void require_identity(const std::string& path, const JournalHeading& heading, const RunIdentity& identity) {
    const std::string difference = heading.identity.difference_from(identity);
    if (!difference.empty()) throw UsageError(fmt::format("{} holds a run with {}", path, difference));
}

/// Does the action under another journal's lease. It is no error if the journal disappears meanwhile, because the
/// shards of a job array restart together and each discards the same journals.
void under_lease(const std::string& path, const std::function<void()>& action) try {
    if (!fs::exists(path)) return;
    require_journal(path);
    const Lease lease(path + ".lock", path);
    action();
} catch (const UsageError&) {
    if (fs::exists(path)) throw;
}

}  // namespace

std::string JournalRequest::path() const {
    return sharded ? shard_path(output, heading.shard, heading.identity.shards) : journal_path(output);
}

LockedJournal::LockedJournal(JournalRequest request, const std::function<void(const JournalContents&)>& recover)
    : request_(std::move(request)),
      path_(request_.path()),
      lease_(path_ + ".lock", request_.sharded ? path_ : request_.output) {
    require_journal(path_);
    const std::vector<std::string> others = conflicting_journals();
    if (request_.restarts()) {
        for (const std::string& other : others) under_lease(other, [] {});  // refuses a live one
        return;
    }
    if (!others.empty()) require_journal(others.front());
    try {
        if (!others.empty()) refuse_conflict(others.front());
        // A requeued shard of a restarted array may still find old shards, whose own jobs have not started yet.
        if (request_.sharded && !request_.restart) check_other_shards();
        contents_ = read_journal(path_);
        if (!contents_) return;
        require_identity(path_, contents_->heading, request_.heading.identity);
        recover(*contents_);
    } catch (const Malformed&) {
        throw UsageError(path_ + " is damaged; --restart discards it");
    } catch (const UsageError& error) {
        throw UsageError(fmt::format("{}; name another output, or discard that with --restart", error.what()));
    }
}

std::vector<std::string> LockedJournal::conflicting_journals() const {
    const std::string alike = fmt::format("-of-{}", request_.heading.identity.shards);
    std::vector<std::string> paths = journal_paths(request_.output);
    std::erase_if(paths, [&](auto& path) { return path == path_ || (request_.sharded && path.ends_with(alike)); });
    return paths;
}

void LockedJournal::refuse_conflict(const std::string& other) const {
    if (!request_.sharded) throw UsageError(request_.output + " has the shards of a job array beside it");
    throw UsageError(fmt::format("{} is not of a run in {} shards", other, request_.heading.identity.shards));
}

void LockedJournal::check_other_shards() const {
    // Each shard has checked the ones before it, so a sample will do, and a large array does not open N * N files.
    constexpr std::size_t sample = 32;
    const std::vector<std::string> paths = shard_paths(request_.output);
    for (std::size_t i = 0; i < paths.size(); i += 1 + paths.size() / sample) {
        std::optional<JournalHeading> heading;
        try {
            heading = read_heading(paths[i]);
        } catch (const UsageError&) {
            continue;  // another host may be writing its first bytes
        }
        if (heading) require_identity(paths[i], *heading, request_.heading.identity);
    }
}

JournalWriter& LockedJournal::open() {
    if (request_.restarts()) {
        for (const std::string& other : conflicting_journals()) under_lease(other, [&] { fs::remove(other); });
        FinishedOutput::remove(request_.output);
    }
    writer_.emplace(path_, request_.heading, request_.settings, contents_, permissions_of(request_.output));
    contents_.reset();
    request_.heading.ids = {};
    sync_thread_ = std::jthread([this](const std::stop_token& stop) { renew_and_sync(stop); });
    return *writer_;
}

void LockedJournal::renew_and_sync(const std::stop_token& stop) try {
    std::mutex own;
    std::unique_lock lock(own);
    std::condition_variable_any never;  // only for a sleep that the stop token can end
    bool is_name_on_disk = false;
    while (!never.wait_for(lock, stop, Lease::renewal, [&] { return stop.stop_requested(); })) {
        lease_.renew();
        writer_->sync();
        if (!std::exchange(is_name_on_disk, true)) sync_folder_of(path_);
    }
} catch (const std::exception&) {
    const std::lock_guard lock(error_mutex_);
    error_ = std::current_exception();
}

void LockedJournal::check() {
    lease_.check();
    const std::lock_guard lock(error_mutex_);
    if (error_) std::rethrow_exception(error_);
}

void LockedJournal::sync() {
    check();
    writer_->sync();
    sync_folder_of(path_);
}

void LockedJournal::remove() {
    check();
    fs::remove(path_);
}

}  // namespace psearch::results
