#include "psearch/results/files/lease.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <system_error>
#include <thread>

#include "psearch/domain/types.hpp"

namespace psearch::results {
namespace {

constexpr std::string_view heartbeat_start = "psearch on ";
constexpr std::size_t longest_heartbeat = 400;

enum class LockState { taken, refused, unsupported };

LockState try_lock(const File& file) {
    struct flock whole {};
    whole.l_type = F_WRLCK;
    if (::fcntl(file.descriptor(), F_OFD_SETLK, &whole) == 0) return LockState::taken;
    return errno == EAGAIN || errno == EACCES ? LockState::refused : LockState::unsupported;
}

std::string this_host() { return fmt::format("{}{}, ", heartbeat_start, host_name()); }

}  // namespace

Lease::Lease(std::string path, const std::string& subject, std::chrono::milliseconds silence) : path_(std::move(path)) {
    try {
        acquire(subject, silence);
    } catch (const std::system_error& error) {
        throw UsageError(fmt::format("cannot write {}: {}", subject, error.code().message()));
    }
    try {
        write_heartbeat();
    } catch (const std::system_error&) {
        ::unlink(path_.c_str());
        throw;
    }
}

/// File locks are not to be trusted between hosts, so the heartbeat in the file decides there. Until one of these
/// holds, it looks again:
///     the lock is not refused, and the file is empty                    it is free
///     the lock is granted, and the heartbeat is from this host          its holder is dead
///     the heartbeat changes, or this host's holder keeps the lock       its holder is alive: refuse
///     the heartbeat stays the same for all of `silence`                 its holder is dead: remove the file
void Lease::acquire(const std::string& subject, std::chrono::milliseconds silence) {
    const auto start = std::chrono::steady_clock::now();
    std::string first_seen;
    for (;; std::this_thread::sleep_for(silence / 100)) {
        file_ = File();  // opening afresh makes NFS look again
        file_ = File(path_, O_RDWR | O_CREAT | O_NOFOLLOW);
        const LockState lock = try_lock(file_);
        if (!file_.keeps_its_name()) continue;  // its holder has just let go

        const std::string seen = file_.read(0, longest_heartbeat);
        if (!seen.empty() && !seen.starts_with(heartbeat_start)) {
            throw UsageError(fmt::format("{} is in the way of the lock on {}", path_, subject));
        }
        const bool is_local = seen.starts_with(this_host());
        if ((lock != LockState::refused && seen.empty()) || (lock == LockState::taken && is_local)) return;

        // A rank outlives its killed launcher by a moment, so even signs of life are not final at once.
        if (first_seen.empty()) first_seen = seen;
        const bool is_alive = seen != first_seen || (lock == LockState::refused && is_local);
        const auto waited = std::chrono::steady_clock::now() - start;
        if (is_alive && waited > silence / 3) {
            throw UsageError(fmt::format("another run is writing {} ({})", subject, seen.substr(0, seen.find('\n'))));
        }
        if (waited > silence && ::unlink(path_.c_str()) != 0) throw std::system_error(errno, std::generic_category());
    }
}

Lease::~Lease() {
    if (file_.keeps_its_name()) ::unlink(path_.c_str());
}

void Lease::write_heartbeat() {
    ::lseek(file_.descriptor(), 0, SEEK_SET);
    file_.write(fmt::format("{}process {}\n{:<20}\n", this_host(), ::getpid(), renewals_++));
}

void Lease::check() const {
    if (!file_.keeps_its_name()) throw std::runtime_error(path_ + " was removed, or taken over by another run");
}

void Lease::renew() {
    check();
    write_heartbeat();
    file_.sync();
}

}  // namespace psearch::results
