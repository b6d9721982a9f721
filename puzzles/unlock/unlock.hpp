// Unlocking Blocks: slide pieces on an unbounded plane until no two bounding boxes overlap.
#pragma once

#include <fmt/format.h>

#include "board.hpp"
#include "instance.hpp"
#include "psearch/domain/domain.hpp"

namespace psearch::unlock {

class Unlock {
  public:
    using Instance = unlock::Instance;
    using Space = Board<3>;

    static constexpr std::string_view summary = "Unlocking Blocks: slide pieces until no two bounding boxes overlap";

    void options(Options& options) {
        options.add("--pieces", pieces_, 1, most_pieces, "Pieces in a generated instance");
        options.add("--side", side_, 2, most_span, "Side of the square that a generated instance lies in");
    }

    void prepare() const {
        if (side_ * side_ < room_a_piece * pieces_) {
            throw UsageError(fmt::format("--side {} is too small for --pieces {}: allow {} cells a piece", side_,
                                         pieces_, room_a_piece));
        }
    }

    static Instance read(Reader& reader) { return read_instance(reader); }
    static std::string write(const Instance& instance) { return write_instance(instance); }
    Instance random(Random& random) const { return random_instance(random, pieces_, side_); }

    static std::optional<Instance> relaxation(const Instance& instance, std::uint64_t& cursor) {
        return next_suspect(instance, cursor);
    }

    /// Fewer pieces get a narrower key.
    template <class Stage>
    void pose(const Instance& instance, Stage& stage) const {
        const int pieces = count_pieces(instance);
        if (pieces <= 3) return start<3>(instance, stage);
        if (pieces <= 5) return start<5>(instance, stage);
        if (pieces <= 8) return start<8>(instance, stage);
        start<most_pieces>(instance, stage);
    }

  private:
    template <int Capacity, class Stage>
    static void start(const Instance& instance, Stage& stage) {
        auto& board = stage.template scratch<Board<Capacity>>();
        board.set(instance, stage.memory());
        stage.start(board, typename Board<Capacity>::State{});
    }

    int pieces_ = 3;
    int side_ = 10;
};

}  // namespace psearch::unlock
