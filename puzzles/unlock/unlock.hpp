// Unlocking Blocks: slide pieces on an unbounded plane until no two bounding boxes overlap. This is the domain.
// docs/unlock.md explains the bounds and says what each folder holds.
#pragma once

#include <fmt/format.h>

#include "psearch/domain/domain.hpp"
#include "unlock/pieces/generator.hpp"
#include "unlock/pieces/instance.hpp"
#include "unlock/pieces/relaxations.hpp"
#include "unlock/state_space.hpp"

namespace psearch::unlock {

class Unlock {
  public:
    using Instance = unlock::Instance;
    using Space = UnlockSpace<3>;

    static constexpr std::string_view summary = "Unlocking Blocks: slide pieces until no two bounding boxes overlap";

    void options(Options& options) {
        options.add("--pieces", pieces_, 1, most_pieces, "Pieces in a generated instance");
        options.add("--side", side_, 2, most_span, "Side of the square that a generated instance lies in");
    }

    void prepare() const {
        if (side_ * side_ < cells_per_piece * pieces_) {
            throw UsageError(fmt::format("--side {} is too small for --pieces {}: allow {} cells a piece", side_,
                                         pieces_, cells_per_piece));
        }
    }

    static Instance read(Reader& reader) { return read_instance(reader); }
    static std::string write(const Instance& instance) { return write_instance(instance); }
    Instance random(Random& random) const { return random_instance(random, pieces_, side_); }

    static std::optional<Instance> relaxation(const Instance& instance, std::uint64_t& cursor) {
        return next_relaxation(instance, cursor);
    }

    /// Fewer pieces get a smaller state.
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
        auto& space = stage.template scratch<UnlockSpace<Capacity>>();
        space.set(instance, stage.memory());
        stage.start(space, typename UnlockSpace<Capacity>::State{});
    }

    int pieces_ = 3;
    int side_ = 10;
};

}  // namespace psearch::unlock
