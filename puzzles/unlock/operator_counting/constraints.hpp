// Conditions on move counts, as linear constraints. No constraint mixes horizontal and vertical moves, so each axis has
// an integer program of its own, with two variables a piece: how often it moves each way.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "unlock/operator_counting/integer_program.hpp"
#include "unlock/pieces/moves.hpp"

namespace psearch::unlock {

inline constexpr int axes = 2;

/// Of a move or a direction.
constexpr int axis_of(int move) { return direction_of(move) / 2; }
/// The variable that counts a move, in the program of its axis.
constexpr std::uint8_t variable_of(int move) { return 1 + 2 * piece_of(move) + move % 2; }

/// The variables whose sum is a pair's relative moves in a direction, leaving out the `excluded` moves.
inline std::array<std::uint8_t, 2> variables_of(Pair pair, int direction, MoveSet excluded = 0) {
    const auto variable = [&](int move) { return has(excluded, move) ? LinearConstraint::none : variable_of(move); };
    const auto [of_second, of_first] = pair.moves(direction);
    return {variable(of_second), variable(of_first)};
}

/// The move is made at least once.
inline LinearConstraint is_made(int move) { return {{variable_of(move)}, {}, 1}; }

/// The pair's second piece ends at least `distance` further in the direction, relative to the first.
inline LinearConstraint ends_further(Pair pair, int direction, int distance) {
    return {variables_of(pair, direction), variables_of(pair, opposite(direction)), distance};
}

/// The constraints along the current branch of a search.
class ConstraintStack {
  public:
    /// Takes back the constraints that are added during its life.
    class Scope {
      public:
        explicit Scope(ConstraintStack& stack)
            : stack_(stack), sizes_{stack.of_axis(0).size(), stack.of_axis(1).size()} {}
        ~Scope() {
            for (int axis = 0; axis < axes; ++axis) stack_.by_axis_[axis].resize(sizes_[axis]);
        }

      private:
        ConstraintStack& stack_;
        std::array<std::size_t, axes> sizes_;
    };

    const std::vector<LinearConstraint>& of_axis(int axis) const { return by_axis_[axis]; }

    void add(int axis, const LinearConstraint& constraint) { by_axis_[axis].push_back(constraint); }

    /// The pair makes at least the moves of the route, without the `excluded` moves. False if that is impossible.
    bool add_route(Pair pair, ByDirection route, MoveSet excluded) {
        for (int direction = 0; direction < directions; ++direction) {
            if (route[direction] == 0) continue;
            const auto variables = variables_of(pair, direction, excluded);
            if (variables[0] == LinearConstraint::none && variables[1] == LinearConstraint::none) return false;
            add(axis_of(direction), {variables, {}, route[direction]});
        }
        return true;
    }

  private:
    std::array<std::vector<LinearConstraint>, axes> by_axis_;
};

}  // namespace psearch::unlock
