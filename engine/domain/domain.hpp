// What the program asks of a domain besides its state space: reading, printing, options and extras.
//
// Usually one struct is both the domain and the space, and an instance is a start state. `Domain` is required, and each
// other concept is an optional member. Those that few domains need come last.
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

// ---- The types of a domain

/// A family is a domain whose instances differ in their rules, such as the shapes of the pieces or the size of the
/// board, so that one space cannot serve them all. It declares:
///  - `Instance`: a trivially copyable type, or a std::vector of one.
///  - `Space`: the type of its spaces. If it has several, they need the same optional members, and this is any of them.
///  - `pose(instance, stage)`, which chooses the space and the start state, and ends with `stage.start(space, state)`.
///
/// The space that `pose` chooses is one of two kinds:
///  - A space that the domain owns and never changes. Its instances share pattern databases and a goal perimeter.
///  - `stage.template scratch<S>()`, which `pose` fills for this instance. It is default-constructed once and then
///    reused. If it is large, charge it to `stage.memory()`.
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

/// `D::State`, unless D is a family.
template <class D>
using InstanceOf = typename PartsOf<D>::Instance;
/// D itself, unless it is a family.
template <class D>
using SpaceOf = typename PartsOf<D>::Space;

// ---- What most domains have

/// A space, and the text forms of its instances and moves.
///  - `read(reader)` reads one instance, and reports bad input with `Reader::fail`.
///  - `write(instance)` gives text that `read` accepts, with its final newline.
///  - `name(move)`, a member of the space, gives a word without white space.
///  - `static constexpr std::string_view summary`, which is optional, describes the domain in a line.
template <class D>
concept Domain = Space<SpaceOf<D>> && requires(const D& domain, const SpaceOf<D>& space, Reader& reader,
                                               const InstanceOf<D>& instance, typename SpaceOf<D>::Move move) {
    { domain.read(reader) } -> std::convertible_to<InstanceOf<D>>;
    { domain.write(instance) } -> std::convertible_to<std::string>;
    { space.name(move) } -> std::convertible_to<std::string>;
};

/// `options(options)` declares the domain's command-line options.
template <class D>
concept Configurable = requires(D& domain, Options& options) {
    domain.options(options);
};

/// `prepare()` runs once, after the options are set and before anything else. It may throw UsageError.
template <class D>
concept Prepared = requires(D& domain) {
    domain.prepare();
};

/// `random(random)` makes a random instance, for `generate` and `check`.
template <class D>
concept Sampled = requires(const D& domain, Random& random) {
    { domain.random(random) } -> std::convertible_to<InstanceOf<D>>;
};

/// `draw(state)`, a member of the space, gives the picture that `show` displays.
template <class S>
concept Drawn = requires(const S& space, const typename S::State& state) {
    { space.draw(state) } -> std::same_as<Picture>;
};

// ---- What few domains need

/// `draw(state, played)` also gets the moves since the start, for a picture that shows more than the state holds.
template <class S>
concept DrawnWithMoves = requires(const S& space, const typename S::State& state,
                                  std::span<const typename S::Move> played) {
    { space.draw(state, played) } -> std::same_as<Picture>;
};

/// `static constexpr bool counted = true` says that a file starts with the number of its instances.
template <class D>
concept Counted = D::counted;

/// `default_max_cost()` is the default of `--max-cost`.
template <class D>
concept Limited = requires(const D& domain) {
    { domain.default_max_cost() } -> std::convertible_to<Cost>;
};

/// For a family, what other domains get from `goal()`. `solved()` is the instance that `explore` and `tables` start
/// from, and `scramble(random, moves)` is the end of a random walk from there, for `generate --scramble`.
template <class D>
concept Scrambled = requires(const D& domain, Random& random, int moves) {
    { domain.solved() } -> std::convertible_to<InstanceOf<D>>;
    { domain.scramble(random, moves) } -> std::convertible_to<InstanceOf<D>>;
};

/// Proofs of unsolvability in an infinite space, where a search for a solution would never end.
///
/// A relaxation of an instance is an easier instance, such as the same one with some pieces taken away: if the
/// relaxation has no solution, the instance has none. `relaxation(instance, cursor)` lists them, one a call, and
/// returns nothing after the last. `cursor` starts at 0, and is the domain's to keep its place in.
///
/// In turns with the main search, the engine searches each relaxation until it finds a solution or runs out of states,
/// which proves the answer -1. The order must let each of those searches end: if all earlier relaxations are solvable,
/// the next must be solvable or have finitely many states. After the last, the same must hold for the instance itself.
/// `unlock` meets this by listing the subsets of its pieces from the smallest; docs/unlock.md has the argument.
template <class D>
concept Relaxable = requires(const D& domain, const InstanceOf<D>& instance, std::uint64_t& cursor) {
    { domain.relaxation(instance, cursor) } -> std::same_as<std::optional<InstanceOf<D>>>;
};

/// `suspicion(instance)` gives a warning if the instance suggests that an option is mistaken, and otherwise empty text.
/// The warning is shown if every instance of a batch has one, as when all boards are solvable only for the other goal.
template <class D>
concept WarnsOfMistakes = requires(const D& domain, const InstanceOf<D>& instance) {
    { domain.suspicion(instance) } -> std::convertible_to<std::string_view>;
};

}  // namespace psearch
