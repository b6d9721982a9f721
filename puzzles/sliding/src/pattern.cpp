#include "sliding/pattern.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sliding {

Pattern::Pattern(const Layout& layout, const Cut& cut, std::shared_ptr<Numberings> numberings)
    : blank_(cut.blank),
      blank_counts_(-Mask{blank_ == Blank::cell}),
      layout_(&layout),
      numberings_(std::move(numberings)),
      place_of_(layout.size()) {
    const auto seen_as = [&](int cell) { return cut.view.empty() ? cell : cut.view[cell]; };
    std::vector<int> places(layout.size());
    for (int cell = 0, next = 0; cell < layout.size(); ++cell)
        places[cell] = layout.way_out(cell) == nowhere ? next++ : 0;

    std::string classes = cut.classes;
    for (int cell = 0; cell < layout.size(); ++cell) {
        const int way_out = layout.way_out(cell);
        place_of_[cell] = places[seen_as(way_out == nowhere ? cell : way_out)];
        char& letter = classes[seen_as(cell)];
        if (layout.cells[cell].goal == 0) {
            letter = '_';
        } else if (letter != '.') {
            class_of_[layout.cells[cell].goal] = letter - 'a';
            counted_[layout.cells[cell].goal] = ~Mask{0};
        }
    }
    for (int move = 0; move < layout.size() * directions; ++move) {
        if (layout.target(move) == nowhere) continue;
        const unsigned from = place_of_[layout.target(move)];
        const unsigned to = place_of_[move / directions];
        slides_[move] = {bit(from) ^ bit(to), bit(from) - 1, bit(to) - 1, from};
    }
    constexpr std::array kinds{" with the blank", " with the blank's region", " without the blank"};
    identity_ =
        fmt::format("{} {}{}, revision {:07x}", layout.name, classes, kinds.at(static_cast<int>(blank_)), revision);
}

void Pattern::prepare(psearch::Memory& memory) {
    std::vector<Mask> around(*std::max_element(place_of_.begin(), place_of_.end()) + 1);
    for (const Slide& slide : slides_) around[slide.from] |= slide.cells & ~bit(slide.from);
    Labels home{};
    std::vector<std::uint8_t> classes;
    for (int cell = 0; cell < layout_->size(); ++cell) {
        home[cell] = layout_->cells[cell].goal;
        if (counts(home[cell]) && layout_->way_out(cell) == nowhere) classes.push_back(class_of_[home[cell]]);
    }
    std::sort(classes.begin(), classes.end());
    const unsigned tiles = classes.size();
    placements_ = &numberings_->placements.try_emplace({tiles, blank_}, around, tiles, blank_, memory).first->second;
    const std::string shape(classes.begin(), classes.end());
    arrangements_ = &numberings_->arrangements.try_emplace(shape, classes, memory).first->second;
    goal_ = project(home);
}

Pattern::Key Pattern::project(Labels labels) const {
    const auto blank = std::find(labels.begin(), labels.end(), 0) - labels.begin();
    if (const int way_out = layout_->way_out(static_cast<int>(blank)); way_out != nowhere) labels[way_out] = 0;
    Labels class_at{};
    Mask tiles = 0;
    for (int cell = 0; cell < layout_->size(); ++cell) {
        if (!counts(labels[cell]) || layout_->way_out(cell) != nowhere) continue;
        tiles |= bit(place_of_[cell]);
        class_at[place_of_[cell]] = class_of_[labels[cell]];
    }
    std::size_t count = 0;
    for (Mask left = tiles; left != 0; left &= left - 1) class_at[count++] = class_at[std::countr_zero(left)];
    return make_key(tiles, arrangements_->rank({class_at.data(), count}), place_of_[blank]);
}

}  // namespace sliding
