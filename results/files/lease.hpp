// A lock file that keeps two live runs from writing the same output.
#pragma once

#include <chrono>
#include <string>

#include "psearch/base/file.hpp"

namespace psearch::results {

/// The holder both locks the file and rewrites it every second, as a heartbeat. Among the runs of one host the lock
/// decides at once. Between hosts the heartbeat decides, because a cluster's file system may have no locks, keep them
/// for each host apart, or keep those of a host that has died.
class Lease {
  public:
    /// How often the holder has to call `renew`.
    static constexpr std::chrono::milliseconds renewal{1000};

    /// Throws UsageError, which speaks of `subject`, if a live run holds the lease. A holder on another host counts as
    /// dead after `silence` without a heartbeat.
    Lease(std::string path, const std::string& subject, std::chrono::milliseconds silence = 6 * renewal);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    /// Throws std::runtime_error if this run was taken for dead, and another has the lease.
    void check() const;
    /// Does `check`, and writes a heartbeat.
    void renew();

  private:
    void acquire(const std::string& subject, std::chrono::milliseconds silence);
    void write_heartbeat();

    std::string path_;
    File file_;
    unsigned renewals_ = 0;
};

}  // namespace psearch::results
