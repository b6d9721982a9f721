#pragma once

#include <string>

#include "psearch/domain/types.hpp"

namespace psearch {

/// The message of the UsageError that the action throws.
std::string fault_in(const auto& action) {
    try {
        action();
    } catch (const UsageError& error) {
        return error.what();
    }
    return "no fault";
}

}  // namespace psearch
