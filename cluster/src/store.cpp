#include "psearch/cluster/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "psearch/cluster/finished_output.hpp"

namespace psearch::cluster {

namespace fs = std::filesystem;

namespace {

void require_journal(const std::string& path) {
    if (!looks_like_journal(path) && fs::exists(path)) {
        throw UsageError(path + " is in the way, and is no journal that can be read; move it, or name another output");
    }
}

/// Does the action under the journal's lease, unless the journal is gone: the shards of an array restart together.
void while_holding(const std::string& path, const std::function<void()>& action) try {
    if (!fs::exists(path)) return;
    require_journal(path);
    const Lease lease(path + ".lock", path);
    action();
} catch (const UsageError&) {
    if (fs::exists(path)) throw;
}

}  // namespace

std::string journal_path(const std::string& output) { return follow_links(output) + ".journal"; }

std::string shard_path(const std::string& output, std::uint32_t shard, std::uint32_t shards) {
    return fmt::format("{}.shard-{}-of-{}", follow_links(output), shard, shards);
}

std::vector<std::string> shard_paths(const std::string& output) {
    const fs::path target = follow_links(output);
    const std::string stem = target.filename();
    std::vector<std::string> paths;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(target.has_parent_path() ? target.parent_path() : ".", ignored)) {
        const std::string name = entry.path().filename();
        unsigned shard = 0;
        unsigned shards = 0;
        if (name.starts_with(stem) && std::sscanf(&name[stem.size()], ".shard-%9u-of-%9u", &shard, &shards) == 2 &&
            shard_path(output, shard, shards).ends_with(name)) {
            paths.push_back(shard_path(output, shard, shards));
        }
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

std::vector<std::string> journal_paths(const std::string& output) {
    std::vector<std::string> paths = shard_paths(output);
    std::error_code ignored;
    if (fs::exists(journal_path(output), ignored)) paths.push_back(journal_path(output));
    return paths;
}

std::string Store::Request::journal() const {
    return sharded ? shard_path(output, heading.shard, heading.identity.shards) : journal_path(output);
}

Store::Store(Request request, Ledger& ledger)
    : request_(std::move(request)),
      ledger_(ledger),
      path_(request_.journal()),
      lease_(path_ + ".lock", request_.sharded ? path_ : request_.output) {
    require_journal(path_);
    const std::vector<std::string> others = rivals();
    if (request_.restarts()) {
        for (const std::string& rival : others) while_holding(rival, [] {});
        return;
    }
    if (!others.empty()) require_journal(others.front());
    try {
        if (!others.empty()) {
            throw UsageError(request_.sharded ? fmt::format("{} is not of a run in {} shards", others.front(),
                                                            request_.heading.identity.shards)
                                              : request_.output + " has the shards of a job array beside it");
        }
        // The siblings of a shard that was asked to restart may not have had their turn yet.
        if (request_.sharded && !request_.restart) check_siblings();
        history_ = read_journal(path_);
        if (!history_) return;
        const std::string difference = history_->heading.identity.difference_from(request_.heading.identity);
        if (!difference.empty()) throw UsageError(fmt::format("{} holds a run with {}", path_, difference));
        ledger.recover(*history_, request_.attempt);
    } catch (const Malformed&) {
        throw UsageError(path_ + " is damaged; --restart discards it");
    } catch (const UsageError& error) {
        throw UsageError(fmt::format("{}; name another output, or discard that with --restart", error.what()));
    }
}

std::vector<std::string> Store::rivals() const {
    const std::string alike = fmt::format("-of-{}", request_.heading.identity.shards);
    std::vector<std::string> paths = journal_paths(request_.output);
    std::erase_if(paths, [&](auto& path) { return path == path_ || (request_.sharded && path.ends_with(alike)); });
    return paths;
}

void Store::check_siblings() const {
    // Each has checked the ones before it, so a sample will do, and a large array does not open N * N files.
    constexpr std::size_t sample = 32;
    const std::vector<std::string> paths = shard_paths(request_.output);
    for (std::size_t i = 0; i < paths.size(); i += 1 + paths.size() / sample) {
        std::optional<Heading> heading;
        try {
            heading = read_heading(paths[i]);
        } catch (const UsageError&) {
            continue;  // another host may be writing its first bytes
        }
        const std::string difference = heading ? heading->identity.difference_from(request_.heading.identity) : "";
        if (!difference.empty()) throw UsageError(fmt::format("{} holds a run with {}", paths[i], difference));
    }
}

void Store::open() {
    if (request_.restarts()) {
        for (const std::string& rival : rivals()) while_holding(rival, [&] { fs::remove(rival); });
        FinishedOutput::forget(request_.output);
    }
    ledger_.keep_in(
        journal_.emplace(path_, request_.heading, request_.attempt, history_, permissions_of(request_.output)));
    history_.reset();
    request_.heading.ids = {};
    keeper_ = std::jthread([this](const std::stop_token& stop) { keep_fresh(stop); });
}

void Store::keep_fresh(const std::stop_token& stop) try {
    std::mutex own;
    std::unique_lock lock(own);
    std::condition_variable_any never;
    bool is_name_on_disk = false;
    while (!never.wait_for(lock, stop, Lease::renewal, [&] { return stop.stop_requested(); })) {
        lease_.renew();
        journal_->sync();
        if (!std::exchange(is_name_on_disk, true)) sync_folder_of(path_);
    }
} catch (const std::exception&) {
    const std::lock_guard lock(mutex_);
    fault_ = std::current_exception();
}

void Store::check() {
    lease_.check();
    const std::lock_guard lock(mutex_);
    if (fault_) std::rethrow_exception(fault_);
}

void Store::close(bool is_superfluous) {
    check();
    if (is_superfluous) {
        fs::remove(path_);
    } else {
        journal_->sync();
        sync_folder_of(path_);
    }
}

}  // namespace psearch::cluster
