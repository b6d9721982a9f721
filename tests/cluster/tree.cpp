// A puzzle whose answer, size and duration a test can choose. The instance "ID DEPTH NAP" is a binary tree with one
// goal among its 2^DEPTH leaves, so its cost is DEPTH. Expanding the root sleeps NAP milliseconds, or throws for -1.
// Whenever a goal is reached, its ID and the time are added to the file $TREE_DIARY.
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <psearch/psearch.hpp>
#include <thread>

namespace {

struct Tree {
    struct State {
        std::int32_t id;
        std::int16_t depth;
        std::int16_t nap;
        std::uint64_t wrong_turns;
    };
    using Move = std::uint8_t;

    std::string failing_rank;

    void options(psearch::Options& options) { options.add("--failing-rank", failing_rank, "Throws on every move"); }
    void prepare() {
        for (const char* name : {"OMPI_COMM_WORLD_RANK", "PMI_RANK"}) {
            if (const char* rank = std::getenv(name)) fails = failing_rank == rank;
        }
    }

    bool is_goal(const State& state) const {
        if (state.depth != 0 || state.wrong_turns != 0) return false;
        if (diary != nullptr) {
            const std::chrono::duration<double> now = std::chrono::system_clock::now().time_since_epoch();
            std::ofstream(diary, std::ios::app) << state.id << ' ' << std::fixed << now.count() << '\n';
        }
        return true;
    }

    void successors(const State& state, auto visit) const {
        if (fails || state.nap < 0) throw std::runtime_error("the tree fell");
        if (state.nap > 0) std::this_thread::sleep_for(std::chrono::milliseconds(state.nap));
        for (Move move = 0; move < 2 && state.depth > 0; ++move) {
            const std::uint64_t wrong_turns = 2 * state.wrong_turns + (move != state.depth % 2 ? 1 : 0);
            visit(move, State{state.id, static_cast<std::int16_t>(state.depth - 1), 0, wrong_turns});
        }
    }

    State read(psearch::Reader& reader) const {
        const auto id = static_cast<std::int32_t>(reader.number("an id", 0, 1'000'000'000));
        reader.identify(std::to_string(id));
        const auto depth = static_cast<std::int16_t>(reader.number("a depth", 0, 60));
        return {id, depth, static_cast<std::int16_t>(reader.number("a nap", -1, 30'000)), 0};
    }
    std::string write(const State& state) const {
        return std::to_string(state.id) + " " + std::to_string(state.depth) + " " + std::to_string(state.nap) + "\n";
    }
    /// Names that JSON has to escape.
    std::string name(Move move) const { return move == 0 ? "\"even\"" : "odd\\"; }

    bool fails = false;
    const char* diary = std::getenv("TREE_DIARY");
};

}  // namespace

PSEARCH_DOMAIN(tree, Tree)
