// One thread's stack in a depth-first search.
//
// A frame holds the children of a whole block of nodes from the frame below, all at one depth. Blocks let the
// heuristic's table look-ups overlap, and turn the decision to prune into arithmetic in place of a branch.
#pragma once

#include <vector>

#include "psearch/base/buffer.hpp"
#include "psearch/domain/moves.hpp"

namespace psearch {

/// What a node keeps for move pruning: nothing, unless the space is `Pruned`.
template <class S>
struct TrailOf {
    struct Type {};
};
template <Pruned S>
struct TrailOf<S> {
    using Type = typename S::Trail;
};

/// A value of a visited table that needs no paths.
template <class S>
struct CostEntry {
    StoredCost<S> g;
    Cost cost() const { return g; }
};

template <class S, class Memo>
struct DepthFirstNode {
    typename S::State state;
    [[no_unique_address]] typename TrailOf<S>::Type trail;
    Memo memo;
    StoredCost<S> g;
    typename S::Move move;  // meaningless where g is 0
    std::uint32_t parent;   // its place in the frame below

    CostEntry<S> entry() const { return {g}; }
};

template <class Node>
class DepthFirstStack {
  public:
    struct Frame {
        Buffer<Node> nodes;
        std::size_t next = 0;  // those before it have been expanded

        std::size_t left() const { return nodes.size() - next; }
    };

    explicit DepthFirstStack(Memory& memory) : memory_(&memory) {}

    /// Gives the bottom frame, empty, for the node that `prefix` leads to.
    Frame& restart(const Path& prefix) {
        prefix_ = prefix;
        height_ = 0;
        return push();
    }

    /// Drops finished frames; false if none is left.
    bool pop_finished() {
        while (height_ != 0 && top().left() == 0) --height_;
        return height_ != 0;
    }
    void clear() { height_ = 0; }

    std::size_t height() const { return height_; }
    Frame& at(std::size_t level) { return frames_[level]; }
    Frame& top() { return frames_[height_ - 1]; }

    Frame& push() {
        if (height_ == frames_.size()) frames_.push_back({Buffer<Node>(*memory_)});
        Frame& frame = frames_[height_++];
        frame.nodes.clear();
        frame.next = 0;
        return frame;
    }

    /// The moves from the start to a node of a frame.
    Path path_to(std::size_t level, std::size_t place) const {
        constexpr std::size_t width = sizeof(Node::move);
        Path path = prefix_;
        path.resize(prefix_.size() + level * width);
        for (; level != 0; --level) {
            const Node& node = frames_[level].nodes[place];
            std::memcpy(&path[prefix_.size() + (level - 1) * width], &node.move, width);
            place = node.parent;
        }
        return path;
    }

    /// Gives up half of the unexpanded nodes of each frame, from the shallowest, until there are `wanted` tasks.
    std::vector<Path> split_off(std::size_t wanted) {
        std::vector<Path> tasks;
        for (std::size_t level = 0; level < height_ && tasks.size() < wanted; ++level) {
            Frame& frame = frames_[level];
            const std::size_t count = (frame.left() + (level + 1 < height_ ? 1 : 0)) / 2;
            for (std::size_t i = 1; i <= count; ++i) tasks.push_back(path_to(level, frame.nodes.size() - i));
            frame.nodes.resize(frame.nodes.size() - count);
        }
        return tasks;
    }

    /// Appends all the unexpanded nodes, the next to be expanded last.
    void copy_to(std::vector<Path>& tasks) const {
        for (std::size_t level = 0; level < height_; ++level) {
            const Frame& frame = frames_[level];
            for (std::size_t place = frame.nodes.size(); place-- > frame.next;) tasks.push_back(path_to(level, place));
        }
    }

  private:
    Memory* memory_;
    Path prefix_;
    std::vector<Frame> frames_;
    std::size_t height_ = 0;
};

}  // namespace psearch
