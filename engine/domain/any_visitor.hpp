// A helper for stating concepts.
#pragma once

namespace psearch {

/// Stands for the engine's callback, in a concept that asks whether a member can be called with one.
struct AnyVisitor {
    template <class... Arguments>
    void operator()(const Arguments&... /*unused*/) const {}
};

}  // namespace psearch
