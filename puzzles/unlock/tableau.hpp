// A small integer program, solved again and again as demands are added: the least sum of non-negative variables.
//
// This is the all-integer dual simplex method of Gomory. Each step keeps `cost` a lower bound, and there is no
// rounding error, since a row without a unit pivot is first divided down to a cut that has one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "lanes.hpp"
#include "psearch/domain/types.hpp"

namespace psearch::unlock {

/// The sum of two variables, less that of two more, is at least `least`. Any of them may be `none`.
struct Demand {
    static constexpr std::uint8_t none = 0;

    std::array<std::uint8_t, 2> plus;
    std::array<std::uint8_t, 2> minus;
    int least;

    Demand negated() const { return {minus, plus, 1 - least}; }
};

/// Variables are numbered from 1 to `Size`. Each is its value plus a combination of `Size` non-negative slacks.
template <int Size>
class Tableau {
  public:
    void reset() {
        values_ = {};
        rows_ = {};
        for (int slack = 0; slack < Size; ++slack) rows_[slack + 1][slack / lanes][slack % lanes] = 1;
        prices_.fill(all(1));
        cost_ = 0;
    }

    int value(int variable) const { return values_[variable]; }
    Cost cost() const { return cost_; }

    int shortfall(const Demand& demand) const {
        return demand.least - values_[demand.plus[0]] - values_[demand.plus[1]] + values_[demand.minus[0]] +
               values_[demand.minus[1]];
    }

    /// `demands` includes all earlier ones. It stops early, with only `cost` to be used, once that passes `limit`.
    /// False if it gave up.
    bool meet(std::span<const Demand> demands, Cost limit) {
        for (int step = 0; step < most_steps; ++step) {
            Demand worst{};
            int missing = 0;
            for (const Demand& demand : demands) {
                if (const int amount = shortfall(demand); amount > missing) missing = amount, worst = demand;
            }
            for (int variable = 1; variable <= Size; ++variable) {
                if (-values_[variable] > missing)
                    missing = -values_[variable], worst = {{std::uint8_t(variable)}, {}, 0};
            }
            if (missing == 0) return true;
            if (missing > most_missing) break;

            Row row = row_of(worst);
            int slack = cheapest(row);
            if (slack < 0) {
                cost_ = infinite;
                return true;
            }
            for (; !is_pivot(row, slack); slack = cheapest(row)) {
                for (Lanes& part : row) part = (part + 1) >> 1;
                missing = (missing + 1) / 2;
            }
            cost_ += at(prices_, slack) * missing;
            if (cost_ > limit) return true;
            if (!pivot(row, slack, missing)) break;
        }
        return false;
    }

  private:
    static constexpr int parts = Size / lanes;
    using Row = std::array<Lanes, parts>;

    // Within these, nothing cycles for ever or overflows.
    static constexpr int most_steps = 256;
    static constexpr int most_missing = 1 << 16;
    static constexpr int most_entry = 64;

    static int at(const Row& row, int slack) { return row[slack / lanes][slack % lanes]; }

    Row row_of(const Demand& demand) const {
        Row row;
        for (int part = 0; part < parts; ++part) {
            row[part] = rows_[demand.plus[0]][part] + rows_[demand.plus[1]][part] - rows_[demand.minus[0]][part] -
                        rows_[demand.minus[1]][part];
        }
        return row;
    }

    /// The slack of least price that raises the row, or -1.
    int cheapest(const Row& row) const {
        constexpr std::int16_t absent = 0x7fff;
        Lanes keys = all(absent);
        for (int part = 0; part < parts; ++part) {
            const Lanes ranks = prices_[part] * 2 - (row[part] > 1);
            keys = min(keys, row[part] > 0 ? ranks * all(Size) + lane_numbers + all(part * lanes) : all(absent));
        }
        int key = absent;
        for (int lane = 0; lane < lanes; ++lane) key = std::min<int>(key, keys[lane]);
        return key == absent ? -1 : key % Size;
    }

    /// Whether a pivot there keeps every entry whole and every price non-negative.
    bool is_pivot(const Row& row, int slack) const {
        Lanes negative{};
        for (int part = 0; part < parts; ++part) negative |= prices_[part] < row[part] * all(at(prices_, slack));
        return at(row, slack) == 1 && !any(negative);
    }

    /// The row's own slack takes the place of `slack`. False if an entry grew too large.
    bool pivot(Row row, int slack, int missing) {
        row[slack / lanes][slack % lanes] = 0;
        Lanes largest{};
        const auto eliminate = [&](Row& from, int factor) {
            for (int part = 0; part < parts; ++part) {
                from[part] -= row[part] * all(factor);
                largest = max(largest, max(from[part], -from[part]));
            }
        };
        eliminate(prices_, at(prices_, slack));
        // Few variables depend on any one slack, and which ones is hard for the processor to predict.
        std::uint64_t dependent = 0;
        for (int variable = 1; variable <= Size; ++variable) {
            dependent |= std::uint64_t{at(rows_[variable], slack) != 0} << variable;
        }
        for (; dependent != 0; dependent &= dependent - 1) {
            const int variable = std::countr_zero(dependent);
            const int factor = at(rows_[variable], slack);
            values_[variable] += factor * missing;
            eliminate(rows_[variable], factor);
        }
        return !any(largest > most_entry);
    }

    std::array<Row, Size + 1> rows_;  // that of `Demand::none` stays zero, as does its value
    Row prices_;
    std::array<int, Size + 1> values_;
    Cost cost_;
};

}  // namespace psearch::unlock
