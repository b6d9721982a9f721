// A piece's cells and bounding box, where it starts.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "unlock/pieces/instance.hpp"

namespace psearch::unlock {

struct Shape {
    std::span<const PieceCell> cells;
    int x = 0;  // the bounding box
    int y = 0;
    int width = 0;
    int height = 0;

    Shape() = default;
    explicit Shape(std::span<const PieceCell> own) : cells(own), x(most_span), y(most_span) {
        int last_x = 0;
        int last_y = 0;
        for (const PieceCell& cell : cells) {
            x = std::min<int>(x, cell.x);
            y = std::min<int>(y, cell.y);
            last_x = std::max<int>(last_x, cell.x);
            last_y = std::max<int>(last_y, cell.y);
        }
        width = last_x - x + 1;
        height = last_y - y + 1;
    }

    /// Whether the bounding boxes share any area.
    bool overlaps(const Shape& other) const {
        return x < other.x + other.width && other.x < x + width && y < other.y + other.height && other.y < y + height;
    }
};

/// One for each piece. They point into the instance. Those beyond its last piece are empty and overlap nothing.
inline std::array<Shape, most_pieces> shapes_of(const Instance& instance) {
    std::array<Shape, most_pieces> shapes;
    for (auto begin = instance.begin(); begin != instance.end();) {
        const auto end =
            std::find_if(begin, instance.end(), [&](PieceCell cell) { return cell.piece != begin->piece; });
        shapes[begin->piece] = Shape({begin, end});
        begin = end;
    }
    return shapes;
}

}  // namespace psearch::unlock
