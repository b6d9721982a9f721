#include "psearch/check/states.hpp"

namespace psearch {
namespace {

class StateCheck {
  public:
    StateCheck(const Region& region, const Region::Node& node, PropertyLog& log)
        : region_(region), node_(node), facts_(node.facts), log_(log) {}

    void run() {
        for (const Step& step : facts_.successors) {
            check_move(step);
            if (const Region::Node* next = region_.find(step.next)) check_arrival(step, next->facts);
        }
        if (facts_.goal) {
            expect("the goal state is the only goal", facts_.is_goal == (node_.state == *facts_.goal), "is_goal {}",
                   facts_.is_goal ? "accepts another state" : "rejects goal()");
        }
        if (facts_.branches) check_branches(*facts_.branches);
        if (node_.distance < infinite || region_.closed()) check_against_distance();
    }

  private:
    template <class... Values>
    void expect(std::string_view property, bool holds, fmt::format_string<const Values&...> fault,
                const Values&... values) {
        log_.expect(property, holds, [&] { return fmt::format(fault, values...) + " " + region_.locate(node_); });
    }

    void check_move(const Step& step) {
        const auto& all = facts_.successors;
        expect("moves differ", std::ranges::count(all, step.move, &Step::move) == 1, "the move `{}` is visited twice",
               step.name);
        const bool one_word = !step.name.empty() && step.name.find_first_of(" \t\r\n") == std::string::npos;
        const auto namesake = [&](const Step& other) { return other.name == step.name && other.move != step.move; };
        expect("each move has a name of its own", one_word && std::ranges::none_of(all, namesake), "the name `{}` {}",
               step.name, one_word ? "stands for two moves" : "is not one word");
        expect("costs are positive", step.cost > 0, "`{}` costs {}", step.name, step.cost);
        if (step.played) {
            expect("play agrees with successors", step.played == step.next, "it {} `{}`",
                   step.played->empty() ? "refuses" : "ends elsewhere with", step.name);
        }
    }

    void check_arrival(const Step& step, const Facts& next) {
        if (step.inverse) {
            const auto back = std::ranges::find(next.successors, *step.inverse, &Step::move);
            const bool returns = back != next.successors.end() && back->next == node_.state;
            expect("inverse undoes each move", returns && back->cost == step.cost, "the inverse of `{}` {}", step.name,
                   returns ? "has another cost" : "does not lead back");
        }
        if (step.estimate) {
            expect("the incremental heuristic equals the fresh one", step.estimate == next.heuristic,
                   "`{}` gives {} in place of {}", step.name, *step.estimate, *next.heuristic);
        }
    }

    void check_branches(const std::vector<Step>& branches) {
        for (const Step& step : branches) {
            const auto known = std::ranges::find(facts_.successors, step.move, &Step::move);
            expect("pruned moves are among the successors",
                   known != facts_.successors.end() && known->next == step.next, "one is {}", "not");
        }
    }

    void check_against_distance() {
        const bool solvable = node_.distance < infinite;
        if (facts_.heuristic && solvable) {
            expect("the heuristic never overestimates", *facts_.heuristic <= node_.distance,
                   "it says {} where {} is enough,", *facts_.heuristic, node_.distance);
        }
        if (facts_.solvable) {
            expect("the solvability test is exact", facts_.solvable == solvable,
                   "it says {} where there is {} solution,", *facts_.solvable, solvable ? "a" : "no");
        }
    }

    const Region& region_;
    const Region::Node& node_;
    const Facts& facts_;
    PropertyLog& log_;
};

}  // namespace

void check_states(const Region& region, PropertyLog& log) {
    for (const Region::Node& node : region.nodes()) StateCheck(region, node, log).run();
}

}  // namespace psearch
