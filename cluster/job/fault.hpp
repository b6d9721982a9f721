// An exception as a value, which can be kept, or sent to another rank.
#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <string>

namespace psearch::cluster {

struct Fault {
    std::string message;
    bool is_usage = false;  // a UsageError

    /// Throws it again.
    [[noreturn]] void raise() const;
    /// The same, with the rank and host that it happened on in the message. Rank 0 is not named.
    Fault on_rank(int rank) const;
    static void fields(auto& self, auto& archive) { archive(self.message, self.is_usage); }
};

/// Unwinds the other ranks after a fault that rank 0 reports.
struct FaultOnAnotherRank : std::exception {};

/// Runs the action, and gives what it throws. FaultOnAnotherRank counts as nothing, since the job knows of it already.
std::optional<Fault> fault_of(const std::function<void()>& action);

}  // namespace psearch::cluster
