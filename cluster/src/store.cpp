#include "psearch/cluster/store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

namespace psearch::cluster {

namespace fs = std::filesystem;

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

Store::Store(Request request, Ledger& ledger)
    : request_(std::move(request)),
      ledger_(ledger),
      path_(request_.sharded ? shard_path(request_.output, request_.heading.shard, request_.heading.identity.shards)
                             : journal_path(request_.output)),
      lease_(path_ + ".lock", request_.sharded ? path_ : request_.output) {
    if (request_.restart) return;
    try {
        if (!request_.sharded && !shard_paths(request_.output).empty()) {
            throw UsageError(request_.output + " has the shards of a job array beside it");
        }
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

void Store::open() {
    if (request_.restart && !request_.sharded) {
        for (const std::string& shard : shard_paths(request_.output)) fs::remove(shard);
    }
    ledger_.keep_in(journal_.emplace(path_, request_.heading, request_.attempt, history_));
    history_.reset();
    keeper_ = std::jthread([this](const std::stop_token& stop) { keep_fresh(stop); });
}

void Store::keep_fresh(const std::stop_token& stop) try {
    std::mutex own;
    std::unique_lock lock(own);
    std::condition_variable_any never;
    while (!never.wait_for(lock, stop, Lease::renewal, [&] { return stop.stop_requested(); })) {
        lease_.renew();
        journal_->sync();
    }
} catch (const std::exception&) {
    const std::lock_guard lock(mutex_);
    fault_ = std::current_exception();
}

void Store::check() {
    const std::lock_guard lock(mutex_);
    if (fault_) std::rethrow_exception(fault_);
}

void Store::close(bool is_superfluous) {
    if (is_superfluous) {
        fs::remove(path_);
    } else {
        journal_->sync();
    }
}

}  // namespace psearch::cluster
