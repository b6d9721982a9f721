// Messages between the ranks of a job. The cluster layer implements this with MPI; `LocalNetwork` does in one process.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace psearch {

struct Message {
    int from = 0;
    std::string bytes;
};

/// No call blocks. Every message arrives once, in any order. Calls may come from any thread, but one at a time.
/// Messages may be left unreceived when it is destroyed.
class Exchange {
  public:
    virtual ~Exchange() = default;

    virtual int rank() const = 0;
    virtual int size() const = 0;
    virtual void send(int to, std::string bytes) = 0;
    /// Also moves earlier sends along.
    virtual std::optional<Message> receive() = 0;
    /// Bytes sent that their receivers have not begun to take.
    virtual std::size_t backlog() = 0;
    /// For a rank that cannot go on while the others wait for it: reports the reason, and ends every rank. Where the
    /// ranks are threads of one process, this call and the others' next `receive` throw std::runtime_error.
    virtual void abort(const std::string& reason) = 0;
};

}  // namespace psearch
