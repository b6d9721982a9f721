// PSEARCH_SOAK sets the number of random instances, and PSEARCH_SOAK_SEED their seed.
#pragma once

#include <cstdlib>
#include <string>

namespace soak {

inline int from_environment(const char* name, int otherwise) {
    const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no other thread runs yet
    return text == nullptr ? otherwise : std::stoi(text);
}

inline int instances() { return from_environment("PSEARCH_SOAK", 3000); }
inline int seed() { return from_environment("PSEARCH_SOAK_SEED", 1); }

}  // namespace soak
