#include "psearch/cluster/job/fault.hpp"

#include <fmt/format.h>

#include "psearch/base/errors.hpp"
#include "psearch/base/file.hpp"
#include "psearch/domain/types.hpp"

namespace psearch::cluster {

std::optional<Fault> fault_of(const std::function<void()>& action) {
    try {
        action();
        return std::nullopt;
    } catch (const FaultOnAnotherRank&) {
        return std::nullopt;
    } catch (const UsageError& error) {
        return Fault{error.what(), true};
    } catch (...) {
        return Fault{message_of(std::current_exception())};
    }
}

void Fault::raise() const {
    if (is_usage) throw UsageError(message);
    throw std::runtime_error(message);
}

Fault Fault::on_rank(int rank) const {
    return rank == 0 ? *this : Fault{fmt::format("rank {} on {}: {}", rank, host_name(), message), is_usage};
}

}  // namespace psearch::cluster
