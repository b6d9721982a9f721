// A domain with its types erased: all that the program, or a plug-in's host, knows of it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "psearch/domain/options.hpp"
#include "psearch/domain/picture.hpp"
#include "psearch/erasure/batch.hpp"

namespace psearch {

class Memory;
class Random;
class Reader;
class Stage;

struct Description {
    std::string name;
    std::string summary;
    std::vector<Algorithm> algorithms;    // those that it supports, without `automatic`
    std::vector<std::string> heuristics;  // "none" first, then from the weakest to the strongest
    std::vector<std::string> features;    // the optional members that were found, in words

    // What the solver plans with.
    Algorithm preferred = Algorithm::astar;
    bool estimated = false;    // heuristics[1] is the space's own
    bool sharpenable = false;  // the last heuristic is its sharpened form
    int table_levels = 0;      // this many of the last heuristics are tables
    bool weighted = false;
    bool two_ended = false;
    bool decidable = false;
    bool relaxable = false;
};

/// What a list of named moves does to an instance.
struct Replay {
    std::string fault;  // why they are no solution; empty if they are one
    Cost cost = 0;
};

struct CheckReport {
    std::vector<std::string> passed;  // a line a property, with the number of cases tried
    std::vector<std::string> faults;  // each with its counterexample
};

/// Set the options, call `prepare` once, and then use the const members from any thread.
class Puzzle {
  public:
    virtual ~Puzzle() = default;

    virtual const Description& description() const = 0;
    virtual const Options& options() const = 0;
    virtual void prepare() = 0;

    /// Tells builds of a plug-in apart in the identity of tables and journals. Set by its loader, before `prepare`.
    std::string build;

    virtual Cost default_max_cost() const = 0;

    /// Appends a whole file's instances. Throws UsageError.
    virtual void read(Reader& reader, Batch& batch) const = 0;
    /// A warning that applies to every instance, or nothing.
    virtual std::string warning(const Batch& batch) const = 0;
    /// A valid input file is `heading` and then `write` of each instance.
    virtual std::string heading(std::uint64_t count) const = 0;
    virtual std::string write(std::string_view instance) const = 0;

    /// A random instance, or one `scramble` moves from the goal. Throws UsageError if the domain cannot.
    virtual std::string generate(Random& random, std::optional<int> scramble) const = 0;
    /// The instance that is already solved. Throws UsageError if the domain has no single goal.
    virtual std::string solved() const = 0;
    /// See `Relaxable`.
    virtual std::optional<std::string> relaxation(std::string_view instance, std::uint64_t& cursor) const = 0;

    /// Scratch space in which one thread poses instances, to search, replay or draw them.
    virtual std::unique_ptr<Stage> stage(Memory& memory) const = 0;
};

/// The domain's name and the values of its options, as they would be typed.
std::string spell(const Puzzle& puzzle);

/// Plays named moves, joined by spaces. Keeps its scratch space between calls; one a thread.
class Player {
  public:
    explicit Player(const Puzzle& puzzle);
    ~Player();

    Replay replay(std::string_view instance, std::string_view moves);
    /// The start, and the state after each move. Throws UsageError for an illegal move or a domain with no drawing.
    std::vector<Picture> draw(std::string_view instance, std::string_view moves);

  private:
    std::unique_ptr<Stage> stage_;
    std::string path_;
};

/// Tests a domain's own consistency near the given instances.
CheckReport check(const Puzzle& puzzle, const Batch& batch);

/// A digest of the engine's source. A plug-in works only in a program with the same.
extern const int interface_version;

}  // namespace psearch
