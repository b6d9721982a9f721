// What the program asks of a domain besides its state space: reading, printing, options and extras.
//
// In the simple case one struct is both the space and the domain, and an instance is a start state. A `Family` is a
// domain whose instances bring their own space (other pieces, another board size).
#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "psearch/domain/options.hpp"
#include "psearch/domain/picture.hpp"
#include "psearch/domain/random.hpp"
#include "psearch/domain/reader.hpp"
#include "psearch/domain/space.hpp"

namespace psearch {

/// `Instance` is trivially copyable, or a std::vector of such values. `Space` is any one of the space types, which
/// must agree in their optional members. `pose(instance, stage)` ends by calling `stage.start(space, state)`, with
///  - a space that the domain owns and never changes: instances then share its tables and goal perimeter; or
///  - `stage.template scratch<S>()`, filled for this instance: an S that is default-constructed once and reused.
///    If it is large, charge it to `stage.memory()`.
template <class D>
concept Family = requires {
    typename D::Instance;
    typename D::Space;
};

template <class D>
struct PartsOf {
    using Instance = typename D::State;
    using Space = D;
};
template <Family D>
struct PartsOf<D> {
    using Instance = typename D::Instance;
    using Space = typename D::Space;
};
template <class D>
using InstanceOf = typename PartsOf<D>::Instance;
template <class D>
using SpaceOf = typename PartsOf<D>::Space;

/// `read` takes one instance and reports faults with `Reader::fail`. `write` gives text that `read` accepts, with its
/// final newline. A move's name holds no white space. `static constexpr std::string_view summary` may describe it all.
template <class D>
concept Domain = Space<SpaceOf<D>> && requires(const D& domain, const SpaceOf<D>& space, Reader& reader,
                                               const InstanceOf<D>& instance, typename SpaceOf<D>::Move move) {
    { domain.read(reader) } -> std::convertible_to<InstanceOf<D>>;
    { domain.write(instance) } -> std::convertible_to<std::string>;
    { space.name(move) } -> std::convertible_to<std::string>;
};

/// `static constexpr bool counted = true`: a file starts with the number of its instances.
template <class D>
concept Counted = D::counted;

/// `options` declares the domain's command-line options.
template <class D>
concept Configurable = requires(D& domain, Options& options) {
    domain.options(options);
};

/// `prepare` runs once, after the options are set and before anything else. It may throw UsageError.
template <class D>
concept Prepared = requires(D& domain) {
    domain.prepare();
};

/// The default of `--max-cost`.
template <class D>
concept Limited = requires(const D& domain) {
    { domain.default_max_cost() } -> std::convertible_to<Cost>;
};

/// A random instance, for `generate` and `check`.
template <class D>
concept Sampled = requires(const D& domain, Random& random) {
    { domain.random(random) } -> std::convertible_to<InstanceOf<D>>;
};

/// A family's solved instance (for `explore` and `tables`) and its walks from there (for `generate --scramble`).
/// A simple domain gets both from `goal`.
template <class D>
concept Scrambled = requires(const D& domain, Random& random, int moves) {
    { domain.solved() } -> std::convertible_to<InstanceOf<D>>;
    { domain.scramble(random, moves) } -> std::convertible_to<InstanceOf<D>>;
};

/// Smaller instances, each unsolvable only if this one is. `relaxation(instance, cursor)` gives the next one and moves
/// `cursor` on from 0, or gives nothing after the last. The engine decides each in turn, and the whole instance last,
/// so each must have a solution or finitely many states once all before it have a solution.
template <class D>
concept Relaxable = requires(const D& domain, const InstanceOf<D>& instance, std::uint64_t& cursor) {
    { domain.relaxation(instance, cursor) } -> std::same_as<std::optional<InstanceOf<D>>>;
};

/// A sign of a mistaken option, or nothing. It is shown when every instance of a batch has one.
template <class D>
concept Suspicious = requires(const D& domain, const InstanceOf<D>& instance) {
    { domain.suspicion(instance) } -> std::convertible_to<std::string_view>;
};

/// On the space, for `show`. The second form also gets the moves played since the start.
template <class S>
concept Drawn = requires(const S& space, const typename S::State& state) {
    { space.draw(state) } -> std::same_as<Picture>;
};
template <class S>
concept DrawnWithMoves = requires(const S& space, const typename S::State& state,
                                  std::span<const typename S::Move> played) {
    { space.draw(state, played) } -> std::same_as<Picture>;
};

}  // namespace psearch
