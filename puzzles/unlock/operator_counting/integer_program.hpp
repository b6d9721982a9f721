// A small integer program: minimise the sum of non-negative integer variables, subject to linear constraints. When
// constraints are added, it is solved again from where it was.
//
// The method is Gomory's all-integer dual simplex. Being dual, it keeps `cost` a lower bound on the optimum at every
// step. It pivots only on entries of 1, so nothing is ever rounded: a row without a suitable one is first divided down
// to a cutting plane that has one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "psearch/domain/types.hpp"
#include "unlock/simd.hpp"

namespace psearch::unlock {

/// x[plus[0]] + x[plus[1]] - x[minus[0]] - x[minus[1]] >= least. Any of the variables may be `none`, which is always 0.
struct LinearConstraint {
    static constexpr std::uint8_t none = 0;

    std::array<std::uint8_t, 2> plus;
    std::array<std::uint8_t, 2> minus;
    int least;

    /// Holds exactly where this does not.
    LinearConstraint negated() const { return {minus, plus, 1 - least}; }
};

/// Variables are numbered from 1 to `Size`, a multiple of `simd_width`. The tableau writes each as its current value
/// plus a combination of `Size` non-basic variables, its columns, which are non-negative and currently 0.
template <int Size>
class IntegerProgram {
  public:
    /// The solution of no constraints: all variables are 0.
    void reset() {
        values_ = {};
        rows_ = {};
        for (int column = 0; column < Size; ++column) rows_[column + 1][column / simd_width][column % simd_width] = 1;
        reduced_costs_.fill(broadcast(1));
        cost_ = 0;
    }

    int value(int variable) const { return values_[variable]; }
    /// `infinite` if the constraints contradict each other.
    Cost cost() const { return cost_; }

    /// How far the current values fall short of a constraint; positive if they violate it.
    int violation(const LinearConstraint& constraint) const {
        return constraint.least - values_[constraint.plus[0]] - values_[constraint.plus[1]] +
               values_[constraint.minus[0]] + values_[constraint.minus[1]];
    }

    /// `constraints` must include all those of earlier calls. Once the cost passes `limit` it stops, and only `cost` is
    /// then of use. False if it gave up, because the steps became too many or the numbers too large.
    bool solve(std::span<const LinearConstraint> constraints, Cost limit) {
        for (int step = 0; step < most_steps; ++step) {
            auto [constraint, amount] = most_violated(constraints);
            if (amount == 0) return true;
            if (amount > most_violation) return false;

            TableauRow row = row_of(constraint);
            int column = entering_column(row);
            if (column < 0) {
                cost_ = infinite;
                return true;
            }
            // Halving the row and rounding up gives a cut: a weaker constraint that all integer solutions still meet.
            for (; !can_pivot(row, column); column = entering_column(row)) {
                for (Int16x8& part : row) part = (part + 1) >> 1;
                amount = (amount + 1) / 2;
            }
            cost_ += at(reduced_costs_, column) * amount;
            if (cost_ > limit) return true;
            if (!pivot(row, column, amount)) return false;
        }
        return false;
    }

  private:
    static constexpr int parts = Size / simd_width;
    using TableauRow = std::array<Int16x8, parts>;

    struct Violated {
        LinearConstraint constraint;
        int amount;
    };

    // Within these, nothing cycles for ever or overflows.
    static constexpr int most_steps = 256;
    static constexpr int most_violation = 1 << 16;
    static constexpr int most_entry = 64;

    static int at(const TableauRow& row, int column) { return row[column / simd_width][column % simd_width]; }

    /// Among the constraints and the variables' own bounds of 0. The amount is 0 if none is violated.
    Violated most_violated(std::span<const LinearConstraint> constraints) const {
        Violated worst{};
        for (const LinearConstraint& constraint : constraints) {
            if (const int amount = violation(constraint); amount > worst.amount) worst = {constraint, amount};
        }
        for (int variable = 1; variable <= Size; ++variable) {
            if (-values_[variable] > worst.amount) worst = {{{std::uint8_t(variable)}, {}, 0}, -values_[variable]};
        }
        return worst;
    }

    /// The constraint's left side, in terms of the columns.
    TableauRow row_of(const LinearConstraint& constraint) const {
        TableauRow row;
        for (int part = 0; part < parts; ++part) {
            row[part] = rows_[constraint.plus[0]][part] + rows_[constraint.plus[1]][part] -
                        rows_[constraint.minus[0]][part] - rows_[constraint.minus[1]][part];
        }
        return row;
    }

    /// Of the columns that raise the row, that with the least reduced cost, or -1. A tie goes to an entry of 1.
    int entering_column(const TableauRow& row) const {
        constexpr std::int16_t absent = 0x7fff;
        Int16x8 keys = broadcast(absent);  // a column's rank times `Size`, plus its index
        for (int part = 0; part < parts; ++part) {
            const Int16x8 ranks = reduced_costs_[part] * 2 - (row[part] > 1);
            const Int16x8 columns = simd_indices + broadcast(part * simd_width);
            keys = min(keys, row[part] > 0 ? ranks * broadcast(Size) + columns : broadcast(absent));
        }
        int key = absent;
        for (int i = 0; i < simd_width; ++i) key = std::min<int>(key, keys[i]);
        return key == absent ? -1 : key % Size;
    }

    /// Whether a pivot there keeps every entry an integer and every reduced cost non-negative.
    bool can_pivot(const TableauRow& row, int column) const {
        Int16x8 negative{};
        for (int part = 0; part < parts; ++part) {
            negative |= reduced_costs_[part] < row[part] * broadcast(at(reduced_costs_, column));
        }
        return at(row, column) == 1 && !any(negative);
    }

    /// Raises the column's variable by `amount`, and gives the column to the row's slack.
    /// False if an entry grew too large.
    bool pivot(TableauRow row, int column, int amount) {
        row[column / simd_width][column % simd_width] = 0;
        Int16x8 largest{};
        const auto eliminate = [&](TableauRow& from, int factor) {
            for (int part = 0; part < parts; ++part) {
                from[part] -= row[part] * broadcast(factor);
                largest = max(largest, max(from[part], -from[part]));
            }
        };
        eliminate(reduced_costs_, at(reduced_costs_, column));
        // Few variables depend on any one column, and which ones is hard for the processor to predict.
        std::uint64_t dependent = 0;
        for (int variable = 1; variable <= Size; ++variable) {
            dependent |= std::uint64_t{at(rows_[variable], column) != 0} << variable;
        }
        for (; dependent != 0; dependent &= dependent - 1) {
            const int variable = std::countr_zero(dependent);
            const int factor = at(rows_[variable], column);
            values_[variable] += factor * amount;
            eliminate(rows_[variable], factor);
        }
        return !any(largest > most_entry);
    }

    std::array<TableauRow, Size + 1>
        rows_;  // by variable; that of `LinearConstraint::none` stays zero, as does its value
    TableauRow reduced_costs_;
    std::array<int, Size + 1> values_;
    Cost cost_;
};

}  // namespace psearch::unlock
