#include "sliding/pattern.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sliding {

Pattern::Pattern(const Layout& layout, const PatternSpec& spec, std::shared_ptr<RankingTables> ranking)
    : blank_(spec.blank),
      blank_counts_(-CellSet{blank_ == BlankTracking::cell}),
      layout_(&layout),
      ranking_(std::move(ranking)),
      place_of_(layout.size()) {
    const auto seen_as = [&](int cell) { return spec.symmetry.empty() ? cell : spec.symmetry[cell]; };
    std::vector<int> places(layout.size());
    for (int cell = 0, next = 0; cell < layout.size(); ++cell)
        places[cell] = layout.dead_end_exit(cell) == nowhere ? next++ : 0;

    std::string classes = spec.classes;
    for (int cell = 0; cell < layout.size(); ++cell) {
        const int exit = layout.dead_end_exit(cell);
        place_of_[cell] = places[seen_as(exit == nowhere ? cell : exit)];
        char& letter = classes[seen_as(cell)];
        if (layout.cells[cell].goal == 0) {
            letter = '_';
        } else if (letter != '.') {
            class_of_[layout.cells[cell].goal] = letter - 'a';
            counted_[layout.cells[cell].goal] = ~CellSet{0};
        }
    }
    for (int move = 0; move < layout.size() * directions; ++move) {
        if (layout.target(move) == nowhere) continue;
        const unsigned from = place_of_[layout.target(move)];
        const unsigned to = place_of_[move / directions];
        tile_moves_[move] = {bit(from) ^ bit(to), bit(from) - 1, bit(to) - 1, from};
    }
    constexpr std::array kinds{" with the blank", " with the blank's region", " without the blank"};
    identity_ =
        fmt::format("{} {}{}, revision {:07x}", layout.name, classes, kinds.at(static_cast<int>(blank_)), revision);
}

void Pattern::prepare(psearch::Memory& memory) {
    std::vector<CellSet> adjacent(*std::max_element(place_of_.begin(), place_of_.end()) + 1);
    for (const TileMove& tile_move : tile_moves_) adjacent[tile_move.from] |= tile_move.cells & ~bit(tile_move.from);
    Labels home{};
    std::vector<std::uint8_t> classes;
    for (int cell = 0; cell < layout_->size(); ++cell) {
        home[cell] = layout_->cells[cell].goal;
        if (counts(home[cell]) && layout_->dead_end_exit(cell) == nowhere) classes.push_back(class_of_[home[cell]]);
    }
    std::sort(classes.begin(), classes.end());
    const unsigned tiles = classes.size();
    placements_ = &ranking_->placements.try_emplace({tiles, blank_}, adjacent, tiles, blank_, memory).first->second;
    const std::string shape(classes.begin(), classes.end());
    arrangements_ = &ranking_->arrangements.try_emplace(shape, classes, memory).first->second;
    goal_ = project(home);
}

Pattern::Key Pattern::project(Labels labels) const {
    const auto blank = std::find(labels.begin(), labels.end(), 0) - labels.begin();
    if (const int exit = layout_->dead_end_exit(static_cast<int>(blank)); exit != nowhere) labels[exit] = 0;
    Labels class_at{};
    CellSet tiles = 0;
    for (int cell = 0; cell < layout_->size(); ++cell) {
        if (!counts(labels[cell]) || layout_->dead_end_exit(cell) != nowhere) continue;
        tiles |= bit(place_of_[cell]);
        class_at[place_of_[cell]] = class_of_[labels[cell]];
    }
    std::size_t count = 0;
    for (CellSet left = tiles; left != 0; left &= left - 1) class_at[count++] = class_at[std::countr_zero(left)];
    return make_key(tiles, arrangements_->rank({class_at.data(), count}), place_of_[blank]);
}

}  // namespace sliding
