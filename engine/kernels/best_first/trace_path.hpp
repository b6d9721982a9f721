// Recovers the path to a state from the links in a frontier's visited table, which may be spread over ranks.
#pragma once

#include <stdexcept>

#include "psearch/kernels/best_first/frontier.hpp"

namespace psearch {

/// Collective. The moves from the root to a state that is in the visited table.
template <class S, class Memo>
Path trace_path(const Frontier<S, Memo>& frontier, const typename S::State& target) {
    struct Cursor {
        typename S::State state;
        Cost g;  // of the state last visited; it must fall with every step, and is 0 at the root
    };
    Communicator& communicator = frontier.communicator();
    Path backwards;
    // The owner of the cursor's state follows the links for as long as it owns the states, and then tells the others.
    for (Cursor cursor{target, infinite}; cursor.g != 0;) {
        Path part;
        const bool is_owner = frontier.owner(cursor.state) == communicator.rank();
        while (cursor.g != 0 && frontier.owner(cursor.state) == communicator.rank()) {
            const auto entry = frontier.visited().find(cursor.state);
            if (!entry || entry->cost() >= cursor.g) throw std::logic_error("the domain's inverse leads off the path");
            cursor.g = entry->cost();
            if (cursor.g == 0) break;
            part.append(bytes_of(entry->link().move));
            entry->link().undo(frontier.space(), cursor.state);
        }
        if (!communicator.alone()) {
            part = communicator.broadcast(is_owner ? Path(bytes_of(cursor)).append(part) : Path());
            cursor = load<Cursor>(part.data());
            part.erase(0, sizeof cursor);
        }
        backwards += part;
    }
    return reversed<typename S::Move>(backwards);
}

/// Collective. The moves from the root to a generated node, which need not be in the table.
template <class S, class Memo>
Path trace_path_to_node(const Frontier<S, Memo>& frontier, BestFirstNode<S, Memo> node) {
    if (node.g == 0) return {};
    node.link.undo(frontier.space(), node.state);
    return trace_path(frontier, node.state).append(bytes_of(node.link.move));
}

}  // namespace psearch
