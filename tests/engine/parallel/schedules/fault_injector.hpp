// Throws exceptions at planned places in a simulated job, and records which it threw.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace psearch::simulation {

/// A kind of place at which a fault can strike.
enum class Site : std::uint8_t {
    step,
    steal,
    offer,
    receive,
    flush,
    prepare_for_threads,
    on_passive,
    fork,
    inside_agree,   // before, between and after its reductions
    outside_agree,  // but inside `run`
    exchange,
    allocation,  // any `operator new`, the engine's own included
};
inline constexpr std::array<std::string_view, 12> site_names{
    "step",       "steal", "offer",        "receive",       "flush",    "prepare_for_threads",
    "on_passive", "fork",  "inside_agree", "outside_agree", "exchange", "allocation"};
using SiteCounts = std::array<int, site_names.size()>;

enum class Exception : std::uint8_t { bad_alloc, runtime_error, not_std_exception };

struct Fault {
    static constexpr int every_rank = -1;

    Site site = Site::step;
    int rank = every_rank;
    int passage = 0;  // it strikes when the rank has passed the site so many times
    int repeats = 1;  // at so many passages in a row
    Exception exception = Exception::bad_alloc;
};

/// Where a rank is in its program; see job.hpp.
struct Position {
    int run = 0;
    std::optional<int> search;  // while inside `agree`

    bool operator==(const Position&) const = default;
};

/// A fault that has struck.
struct Injection {
    Site site;
    Exception exception;
    int rank;
    Position position;

    /// What the ranks should report, if it becomes their error.
    std::string message() const;
};

/// One exists at a time.
class FaultInjector {
  public:
    /// Keeps faults out of the simulation's own bookkeeping. There must be no scheduling point in its scope.
    struct Shield {
        Shield() { ++current().shields_; }
        Shield(const Shield&) = delete;
        Shield& operator=(const Shield&) = delete;
        ~Shield() { --current().shields_; }
    };

    FaultInjector(int ranks, std::vector<Fault> plan);
    static FaultInjector& current() { return *current_; }

    // For a simulated thread, about its rank.

    /// Faults strike a rank only while it has a position.
    void set_position(std::optional<Position> position);
    /// Throws if a fault is planned here.
    void point(Site site);
    /// Whether a fault has struck any rank at this rank's position.
    bool has_struck_here() const;

    const std::vector<Injection>& injections() const { return injections_; }
    /// By rank.
    const std::vector<SiteCounts>& passages() const { return passages_; }

  private:
    [[noreturn]] void inject(const Injection& injection);

    static inline FaultInjector* current_ = nullptr;

    std::vector<Fault> plan_;
    std::vector<std::optional<Position>> positions_;
    std::vector<SiteCounts> passages_;
    std::vector<Injection> injections_;
    int shields_ = 0;
};

/// A scheduling point at which a fault may strike.
void fault_point(Site site);

}  // namespace psearch::simulation
