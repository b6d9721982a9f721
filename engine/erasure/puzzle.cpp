#include "psearch/erasure/puzzle.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "psearch/domain/reader.hpp"
#include "psearch/erasure/problem.hpp"

namespace psearch {
namespace {

constexpr std::int64_t most_instances = 4'000'000'000;

/// Why the named moves cannot be played, or nothing.
std::string parse(const Problem& problem, std::string_view moves, Path& path) {
    const std::string_view illegal = problem.parse(moves, path);
    if (illegal.empty()) return {};
    const auto place = std::count(moves.data(), illegal.data(), ' ') + 1;
    return fmt::format("move {}, '{}', is not legal", place, illegal.substr(0, 40));
}

}  // namespace

void read_instances(Reader& reader, bool counted, Batch& batch, const std::function<void()>& read_one) {
    const std::int64_t count = counted ? reader.number("the count of instances", 0, most_instances) : most_instances;
    for (std::int64_t read = 0; read < count && (counted || !reader.at_end()); ++read) {
        reader.set_instance(batch.size() + 1);
        read_one();
        batch.ids.add(reader.take_id());
        if (batch.bytes() > batch.most_bytes) {
            reader.fail("--memory is too little to hold the input from here on; raise it, or split the input");
        }
    }
    reader.set_instance(0);
    if (!reader.at_end()) reader.fail(fmt::format("more numbers follow, but the count of instances is {}", count));
}

std::string spell(const Puzzle& puzzle) {
    std::string words = puzzle.description().name;
    for (const Option& option : puzzle.options().list()) {
        if (const std::string value = option.get(); !value.empty()) words += fmt::format(" {} {}", option.name, value);
    }
    return words;
}

Player::Player(const Puzzle& puzzle) : stage_(puzzle.stage(Memory::unlimited())) {}
Player::~Player() = default;

Replay Player::replay(std::string_view instance, std::string_view moves) {
    const Problem& problem = stage_->pose(instance);
    path_.clear();
    if (std::string fault = parse(problem, moves, path_); !fault.empty()) return {std::move(fault), 0};
    const Cost cost = problem.replay(path_);
    return cost == infinite ? Replay{"the moves do not end at the goal", 0} : Replay{{}, cost};
}

std::vector<Picture> Player::draw(std::string_view instance, std::string_view moves) {
    const Problem& problem = stage_->pose(instance);
    path_.clear();
    if (const std::string fault = parse(problem, moves, path_); !fault.empty()) throw UsageError(fault);
    std::vector<Picture> pictures = problem.draw(path_);
    if (pictures.empty()) throw UsageError("the domain has no `draw`, so there is nothing to show");
    return pictures;
}

}  // namespace psearch
