#include "psearch/heuristics/tables/table_store.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "psearch/base/file.hpp"
#include "psearch/heuristics/tables/table_file.hpp"

namespace psearch {
namespace {

using namespace std::chrono_literals;
using State = SharedTable::BuildState;

constexpr auto wait_worth_a_notice = 2s;

/// A table that the host's ranks share, and this rank's part of its cost.
struct Share {
    Share(Memory& memory, std::size_t bytes, int ranks) : charge(memory, bytes, ranks) {}

    SharedCharge charge;
    std::shared_ptr<const void> storage;
};

/// The host's copy in the best state, other than `own`.
std::unique_ptr<SharedTable> best_copy(SharedTable::Name name, const SharedTable* own = nullptr) {
    std::vector<std::unique_ptr<SharedTable>> copies = SharedTable::find(name.identity);
    for (const State wanted : {State::ready, State::filling, State::stalled}) {
        for (std::unique_ptr<SharedTable>& copy : copies) {
            const bool is_own = own != nullptr && copy->id() == own->id();
            if (!is_own && copy->name().fingerprint == name.fingerprint && copy->state() == wanted)
                return std::move(copy);
        }
    }
    return nullptr;
}

std::size_t file_bytes(const TableSource& source) { return table_header_bytes + TableShape(source).bytes; }

bool is_live(const SharedTable* copy) {
    return copy != nullptr && (copy->state() == State::ready || copy->state() == State::filling);
}

}  // namespace

TableStore::TableStore(TableOwner owner, TableSettings settings, Memory& memory)
    : settings_(std::move(settings)), memory_(memory), keys_(std::move(owner)), cache_(settings_.cache) {}

void TableStore::notify(const std::string& text) const {
    if (settings_.notice) settings_.notice(text);
}

/// Only a table's maker stores it, so runs with different cache folders do not share.
std::uint64_t TableStore::shared_identity(const std::string& identity) const {
    std::error_code ignored;
    const std::string text = std::filesystem::absolute(settings_.cache.folder, ignored).string() + '\n' + identity;
    return XXH3_64bits(text.data(), text.size());
}

std::optional<std::size_t> TableStore::cached_bytes(const TableSource& source) const {
    if (!shares()) return std::nullopt;
    const std::string identity = keys_.identity_if_large(source);
    for (const auto& copy : SharedTable::find(shared_identity(identity))) {
        if (copy->state() == State::ready) return copy->entries().size();
    }
    return cache_.is_in_use() ? cache_.bytes_of_any(identity) : std::nullopt;
}

std::vector<TableStore::Request> TableStore::requests_for(std::span<TableSource* const> sources) const {
    std::vector<Request> requests;
    for (std::size_t place = 0; place < sources.size(); ++place) {
        sources[place]->prepare(memory_);
        TableKey key = keys_.key(*sources[place]);
        auto request = std::find_if(requests.begin(), requests.end(), [&](const Request& r) { return r.key == key; });
        if (request == requests.end()) request = requests.insert(request, {std::move(key), sources[place], {}, {}});
        request->places.push_back(place);
    }
    return requests;
}

std::optional<std::vector<Table>> TableStore::obtain(std::span<TableSource* const> sources) const {
    std::vector<Request> requests = requests_for(sources);
    if (!satisfy(requests, OnFullCache::notify)) return std::nullopt;
    std::vector<Table> tables(sources.size());
    std::size_t bytes = 0;
    for (const Request& request : requests) {
        for (const std::size_t place : request.places) tables[place] = *request.table;
        bytes += file_bytes(*request.source);
    }
    if (cache_.is_in_use() && bytes > settings_.cache.limit) {
        notify(
            fmt::format("the tables in use take {}, so --cache-limit does not let them all be kept", show_size(bytes)));
    }
    return tables;
}

bool TableStore::fill_cache(std::span<TableSource* const> sources) {
    if (!cache_.is_in_use()) throw UsageError("there is no cache folder to build tables into");
    std::vector<Request> requests = requests_for(sources);
    for (const Request& request : requests) {
        if (std::find(filled_.begin(), filled_.end(), request.key) != filled_.end()) continue;
        filled_.push_back(request.key);
        filled_bytes_ += file_bytes(*request.source);
    }
    const auto holds_all = [&] {
        return std::all_of(filled_.begin(), filled_.end(), [&](const TableKey& key) { return cache_.has(key); });
    };
    if (!holds_all()) cache_.require_room(filled_bytes_);
    if (!satisfy(requests, OnFullCache::fail)) return false;
    // One that came from shared memory may not be stored, or no longer.
    for (const Request& request : requests) {
        cache_.store(request.key, {request.table->data, TableShape(*request.source).bytes});
    }
    if (!holds_all()) {
        throw std::runtime_error(
            "one of the tables was removed to make room for another; run 'psearch tables clear' first, or raise "
            "--cache-limit");
    }
    return true;
}

/// A rank that finds one table being made goes on to the next, so the ranks of a host make different ones.
bool TableStore::satisfy(std::vector<Request>& requests, OnFullCache on_full_cache) const {
    std::minstd_rand random(std::random_device{}());
    Clock::duration waited{};
    for (bool has_told = false; !StopFlags{settings_.stop}.stopped();) {
        const Request* missing = nullptr;
        for (Request& request : requests) {
            if (!request.table) shares() ? try_sharing(request, on_full_cache) : make_private(request, on_full_cache);
            if (!request.table) missing = &request;
        }
        if (missing == nullptr) return true;
        if (waited > wait_worth_a_notice && missing->awaited_process != 0 && !std::exchange(has_told, true)) {
            notify(fmt::format("waiting for process {} on {}, which is making the table '{}'", missing->awaited_process,
                               host_name(), missing->key.identity));
        }
        // At random, so that two that gave way to each other do not meet again.
        const Clock::duration pause = std::clamp<Clock::duration>(waited / 8, 1ms, 50ms) * (random() % 100) / 100;
        std::this_thread::sleep_for(pause);
        waited += pause;
    }
    return false;
}

/// Leaves the request without a table if another process is making it, or if it was stopped.
void TableStore::try_sharing(Request& request, OnFullCache on_full_cache) const {
    const std::shared_ptr<SharedTable> copy = best_copy(shared_name(request.key));
    if (!is_live(copy.get())) {
        if (!try_mapping(request)) make_shared(request, on_full_cache, copy.get());
        return;
    }
    request.awaited_process = copy->maker();
    if (copy->state() != State::ready) return;
    const TableShape shape(*request.source);
    const auto share = std::make_shared<Share>(memory_, shape.bytes, settings_.ranks_on_host);
    share->storage = copy;
    copy->map_pages();
    request.table = {copy->entries().data(), shape.packed, share};
}

/// The host's ranks then share the file's pages, which spares a copy.
bool TableStore::try_mapping(Request& request) const {
    if (!cache_.is_in_use() || !cache_.has(request.key)) return false;
    const TableShape shape(*request.source);
    const auto share = std::make_shared<Share>(memory_, shape.bytes, settings_.ranks_on_host);
    const std::shared_ptr<const std::uint8_t> entries = cache_.map(request.key, shape.bytes);
    share->storage = entries;
    if (entries) request.table = {entries.get(), shape.packed, share};
    return entries != nullptr;
}

void TableStore::make_shared(Request& request, OnFullCache on_full_cache, const SharedTable* stalled) const {
    const TableShape shape(*request.source);
    const std::shared_ptr<SharedTable> own = SharedTable::make(shared_name(request.key), shape.bytes);
    if (!own) return make_private(request, on_full_cache);
    // Each looks again after it has made its copy known. So of two that came at once, at most one goes on.
    if (is_live(best_copy(own->name(), own.get()).get())) return;
    if (stalled != nullptr) {
        notify(fmt::format("not waiting for process {} on {}, which was suspended while making the table '{}'",
                           stalled->maker(), host_name(), request.key.identity));
    }
    const auto share = std::make_shared<Share>(memory_, shape.bytes, settings_.ranks_on_host);
    share->storage = own;
    own->begin_filling();
    if (!fill(request, own->entries(), on_full_cache)) return;
    own->publish();
    request.table = {own->entries().data(), shape.packed, share};
}

void TableStore::make_private(Request& request, OnFullCache on_full_cache) const {
    const TableShape shape(*request.source);
    const auto block = std::make_shared<Block>(memory_, shape.bytes);
    if (!fill(request, {block->as<std::uint8_t>(), shape.bytes}, on_full_cache)) return;
    request.table = {block->as<std::uint8_t>(), shape.packed, block};
}

/// Loads the table, or else builds and stores it. False if it was stopped.
bool TableStore::fill(const Request& request, std::span<std::uint8_t> table, OnFullCache on_full_cache) const {
    if (cache_.is_in_use() && cache_.load(request.key, table)) return true;
    if (!build_table(*request.source, table, memory_, settings_.threads, {settings_.stop})) return false;
    try {
        if (cache_.is_in_use()) cache_.store(request.key, table);
    } catch (const std::runtime_error& error) {
        if (on_full_cache == OnFullCache::fail) throw;
        notify(fmt::format("{}; the next run builds them again", error.what()));
    }
    return true;
}

}  // namespace psearch
