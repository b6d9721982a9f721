// The right of one live run to an output file.
#pragma once

#include <chrono>
#include <string>

#include "psearch/cluster/file.hpp"

namespace psearch::cluster {

/// A file that its holder locks, and rewrites every second. The lock decides at once among the runs of one host.
/// Between hosts the rewriting decides, because a cluster's file system may have no locks, keep them for each host
/// apart, or keep those of a host that has died.
class Lease {
  public:
    static constexpr std::chrono::milliseconds renewal{1000};

    /// Throws UsageError, which speaks of `subject`, if a live run holds it. A holder on another host counts as dead
    /// after `silence`.
    Lease(std::string path, const std::string& subject, std::chrono::milliseconds silence = 6 * renewal);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();

    /// Throws std::runtime_error if this run was taken for dead, and another has the lease.
    void check() const;
    /// Checks it, too.
    void renew();

  private:
    void acquire(const std::string& subject, std::chrono::milliseconds silence);
    void sign();

    std::string path_;
    File file_;
    unsigned renewals_ = 0;
};

}  // namespace psearch::cluster
