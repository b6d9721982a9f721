#include "psearch/heuristics/tables/shared_table.hpp"

#include <sys/mman.h>
#include <sys/shm.h>
#include <unistd.h>

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "psearch/base/pages.hpp"
#include "psearch/parallel/budget.hpp"

namespace psearch {
namespace {

using namespace std::chrono_literals;

constexpr auto heartbeat_interval = 250ms;
constexpr auto longest_silence = 5s;
constexpr std::size_t padding_unit = 4096;
constexpr std::uint64_t magic = 0x3262'6174'6863'7370;

}  // namespace

/// It follows the entries, which are padded. So a segment's size shows whether it may be a table, before it is
/// attached.
struct SharedTable::Trailer {
    std::atomic<std::uint64_t> magic;  // written last
    Name name;
    std::uint64_t bytes;
    std::atomic<Clock::time_point> last_heartbeat;  // the steady clock is the same for all of a host's processes
    std::atomic<BuildState> state;
    std::int32_t maker;
};

SharedTable::SharedTable(int id, char* data, std::size_t length, bool is_maker)
    : id_(id), data_(data), length_(length), is_maker_(is_maker) {}

SharedTable::~SharedTable() {
    heartbeat_ = {};
    if (is_maker_ && trailer().state != BuildState::ready) trailer().state = BuildState::abandoned;
    shmdt(data_);
}

std::unique_ptr<SharedTable> SharedTable::attach(int id, std::size_t length, bool is_maker) try {
    char* const place = map_aligned(length);
    if (shmat(id, place, SHM_REMAP | (is_maker ? 0 : SHM_RDONLY)) == place) {
        return std::unique_ptr<SharedTable>(new SharedTable(id, place, length, is_maker));
    }
    munmap(place, length);
    return nullptr;
} catch (const std::bad_alloc&) {
    return nullptr;  // beyond `ulimit -v`
}

std::unique_ptr<SharedTable> SharedTable::make(Name name, std::size_t bytes) {
    const std::size_t length = round_up(bytes, padding_unit) + sizeof(Trailer);
    const int id = shmget(IPC_PRIVATE, length, 0600);
    if (id < 0) return nullptr;
    std::unique_ptr<SharedTable> table = attach(id, length, true);
    shmctl(id, IPC_RMID, nullptr);
    if (!table) return nullptr;
    Trailer& trailer = table->trailer();
    trailer.name = name;
    trailer.bytes = bytes;
    trailer.last_heartbeat = Clock::now();
    trailer.state = BuildState::filling;
    trailer.maker = getpid();
    trailer.magic = magic;
    return table;
}

std::vector<std::unique_ptr<SharedTable>> SharedTable::find(std::uint64_t identity) {
    std::vector<std::unique_ptr<SharedTable>> tables;
    shm_info summary{};
    const int last_slot = shmctl(0, SHM_INFO, reinterpret_cast<shmid_ds*>(&summary));
    for (int slot = 0; slot <= last_slot; ++slot) {
        shmid_ds segment{};
        const int id = shmctl(slot, SHM_STAT, &segment);
        if (id < 0 || segment.shm_perm.cuid != geteuid() || segment.shm_segsz % padding_unit != sizeof(Trailer))
            continue;
        std::unique_ptr<SharedTable> table = attach(id, segment.shm_segsz, false);
        if (table && table->trailer().magic == magic && table->name().identity == identity) {
            tables.push_back(std::move(table));
        }
    }
    return tables;
}

SharedTable::Trailer& SharedTable::trailer() const {
    return *reinterpret_cast<Trailer*>(data_ + length_ - sizeof(Trailer));
}
SharedTable::Name SharedTable::name() const { return trailer().name; }
int SharedTable::maker() const { return trailer().maker; }
std::span<std::uint8_t> SharedTable::entries() const {
    return {reinterpret_cast<std::uint8_t*>(data_), trailer().bytes};
}

SharedTable::BuildState SharedTable::state() const {
    const BuildState state = trailer().state;
    const bool is_silent = Clock::now() - trailer().last_heartbeat.load() > longest_silence;
    return state == BuildState::filling && is_silent ? BuildState::stalled : state;
}

void SharedTable::begin_filling() {
    heartbeat_ = std::jthread([this](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any never;
        while (!never.wait_for(lock, stop, heartbeat_interval, [&] { return stop.stop_requested(); })) {
            trailer().last_heartbeat = Clock::now();
        }
    });
    ask_for_huge_pages(data_, length_);
}

void SharedTable::publish() {
    trailer().state = BuildState::ready;
    heartbeat_ = {};
}

void SharedTable::map_pages() const {
    ask_for_huge_pages(data_, length_);
    touch_pages(data_, length_, getpagesize());
}

}  // namespace psearch
