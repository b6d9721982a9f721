#include "psearch/check/region.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <queue>
#include <sstream>

namespace psearch {
namespace {

constexpr std::size_t most_nodes = 5'000;

}  // namespace

Region::Region(const Problem& problem, std::string instance_text, std::string_view moves)
    : instance_text_(std::move(instance_text)) {
    const Node* last = &add(problem, std::string(problem.start), nullptr);
    std::istringstream names{std::string(moves)};
    for (std::string name; names >> name;) {
        const auto step = std::ranges::find(last->facts.successors, name, &Step::name);
        if (step == last->facts.successors.end()) break;
        last = &add(problem, step->next, last);
    }

    for (std::size_t i = 0; i < nodes_.size() && closed_; ++i) {
        for (const Step& step : nodes_[i].facts.successors) {
            closed_ = closed_ && (nodes_.size() < most_nodes || index_.contains(step.next));
            if (closed_) add(problem, step.next, &nodes_[i]);
        }
    }
    measure_distances();
}

const Region::Node* Region::find(std::string_view state) const {
    const auto found = index_.find(state);
    return found == index_.end() ? nullptr : found->second;
}

std::string Region::locate(const Node& node) const {
    std::vector<std::string> names;
    for (const Node* at = &node; at->parent != nullptr; at = at->parent) {
        names.push_back(std::ranges::find(at->parent->facts.successors, at->state, &Step::next)->name);
    }
    if (names.empty()) return "at the start of\n" + instance_text_;
    return fmt::format("after the moves `{}` from\n{}", fmt::join(names.rbegin(), names.rend(), " "), instance_text_);
}

Region::Node& Region::add(const Problem& problem, const std::string& state, const Node* parent) {
    if (const auto found = index_.find(state); found != index_.end()) return *found->second;
    Node& node = nodes_.emplace_back(Node{state, problem.examine(state), parent});
    index_.emplace(node.state, &node);
    return node;
}

// Dijkstra's algorithm, backwards from the goals.
void Region::measure_distances() {
    using Entry = std::pair<Cost, Node*>;
    std::unordered_map<const Node*, std::vector<Entry>> arrivals;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    for (Node& node : nodes_) {
        if (node.facts.is_goal) open.emplace(0, &node);
        for (const Step& step : node.facts.successors) {
            if (const Node* next = find(step.next))
                arrivals[next].emplace_back(std::clamp(step.cost, 1, infinite), &node);
        }
    }
    while (!open.empty()) {
        const auto [distance, node] = open.top();
        open.pop();
        if (distance >= node->distance) continue;
        node->distance = distance;
        for (const auto& [cost, from] : arrivals[node]) open.emplace(distance + cost, from);
    }
}

}  // namespace psearch
