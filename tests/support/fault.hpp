#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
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

/// Whether `parse` accepts its text, which is named "f". If not, the message must be one line that names the place.
bool accepts(const auto& parse) {
    const std::string fault = fault_in(parse);
    if (fault == "no fault") return true;
    EXPECT_TRUE(fault.starts_with("f:") && std::isdigit(fault[2]) != 0) << fault;
    EXPECT_TRUE(std::none_of(fault.begin(), fault.end(), [](unsigned char byte) { return byte < ' '; })) << fault;
    return false;
}

}  // namespace psearch
