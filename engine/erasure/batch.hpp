// Instances and results with their types erased, in flat storage: millions of them cost few allocations, and they
// travel between ranks as plain bytes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "psearch/algorithms/traits.hpp"
#include "psearch/base/strings.hpp"
#include "psearch/domain/types.hpp"

namespace psearch {

struct Batch {
    Strings instances;
    Strings ids;                               // one an instance; empty where the input gave none
    std::size_t most_bytes = ~std::size_t{0};  // `Puzzle::read` refuses input that would take more

    std::size_t size() const { return instances.size(); }
    std::size_t bytes() const { return instances.bytes() + ids.bytes(); }
};

struct Result {
    std::uint64_t index = 0;  // from 0
    std::uint64_t expanded = 0;
    std::uint64_t generated = 0;
    float seconds = 0;
    Cost cost = 0;  // the optimum if solved, else the best lower bound that was proved
    Status status = Status::pending;
    Algorithm algorithm = Algorithm::automatic;
    std::uint8_t heuristic = 0;  // a place in Description::heuristics
};

struct Results {
    std::vector<Result> list;
    Strings moves;  // one a result: names joined by spaces; empty unless it is solved and moves were asked for

    std::size_t size() const { return list.size(); }
    void add(const Result& result, std::string_view its_moves) {
        list.push_back(result);
        moves.add(its_moves);
    }
};

}  // namespace psearch
