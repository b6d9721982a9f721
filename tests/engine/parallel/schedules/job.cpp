#include "job.hpp"

#include <deque>

#include "crash_report.hpp"
#include "workload.hpp"

namespace psearch::simulation {
namespace {

using Monitors = std::array<std::vector<SearchMonitor>, searches_by_run.size()>;

std::unique_ptr<Workload> make_workload(WorkloadKind kind, Resources resources) {
    constexpr std::array makers{make_hash_distributed_workload, make_task_stealing_workload, make_frontier_workload,
                                make_traversal_workload};
    return makers[static_cast<int>(kind)](resources);
}

/// As the communicator words it. A rank that is alone gets the exception itself.
std::string current_error() {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return "out of memory";
    } catch (const std::exception& exception) {
        return exception.what();
    } catch (const FailedElsewhere&) {
        return "FailedElsewhere got past the communicator";
    } catch (...) {
        return "the domain threw something that is no std::exception";
    }
}

class Rank {
  public:
    Rank(const Scenario& scenario, Exchange& exchange, Monitors& monitors)
        : scenario_(scenario),
          monitors_(monitors),
          pool_(scenario.threads[exchange.rank()]),
          communicator_(&exchange),
          workload_(make_workload(scenario.workload, {Memory::unlimited(), pool_, communicator_})) {}

    void run_program(RankOutcome& outcome) {
        for (int run = 0; run < std::ssize(outcome); ++run) {
            outcome[run].searches.reserve(searches_by_run[run]);  // while no allocation can fail
            try {
                communicator_.run([&] { run_searches(run, outcome[run]); });
                FaultInjector::current().set_position(std::nullopt);
            } catch (...) {
                FaultInjector::current().set_position(std::nullopt);
                outcome[run].error = current_error();
            }
        }
    }

  private:
    static void move_to(Position position) {
        if (position.run == 0) FaultInjector::current().set_position(position);
    }

    void run_searches(int run, RunOutcome& outcome) {
        move_to({run, std::nullopt});
        for (int number = 0; number < searches_by_run[run]; ++number) {
            if (number != 0) broadcast();
            fault_point(Site::outside_agree);
            move_to({run, number});
            outcome.searches.push_back(
                communicator_.agree([&] { return search(monitors_[run][number]); }, std::plus<>()));
            move_to({run, std::nullopt});
            fault_point(Site::outside_agree);
        }
    }

    void broadcast() {
        const bool is_last = communicator_.rank() == communicator_.size() - 1;
        scheduler().require(communicator_.broadcast(is_last ? "news" : "") == "news", "a broadcast went wrong");
    }

    void count_ranks() {
        fault_point(Site::inside_agree);
        scheduler().require(communicator_.sum(1) == scenario_.threads.size(), "a sum went wrong");
        fault_point(Site::inside_agree);
    }

    /// Gives the number of items that this rank processed. No reduction lies between its supersteps, so one rank may be
    /// in the next while another is still in the last.
    std::uint64_t search(SearchMonitor& monitor) {
        workload_->begin_search(monitor);
        count_ranks();
        bool complete = false;
        for (int number = 0; !complete; ++number) {
            Budget budget = number < scenario_.limited_supersteps ? random_budget() : Budget();
            complete = workload_->run_superstep(budget);
            monitor.end_superstep(
                number, complete,
                communicator_.alone() ? Mailbox::WorkCounts() : communicator_.mailbox().work_counts());
            fault_point(Site::inside_agree);
        }
        count_ranks();
        return monitor.processed_here();
    }

    Budget random_budget() {
        Random& random = scheduler().random();
        Budget budget;
        budget.parallel = random.below(4) != 0;
        switch (random.below(4)) {
            case 0: budget.expansions = random.below(10); break;
            case 1: budget.slice_end = Clock::now() + scheduler().random_duration(2ms); break;
            case 2: budget.stop_flags.pause = &pause_soon(); break;
            default: break;  // only other ranks can halt this one
        }
        return budget;
    }

    const std::atomic<bool>& pause_soon() {
        const FaultInjector::Shield shield;
        pause_ = false;
        scheduler().spawn(communicator_.rank(), scheduler().random_duration(2ms), [this] { pause_ = true; });
        return pause_;
    }

    const Scenario& scenario_;
    Monitors& monitors_;
    ThreadPool pool_;
    Communicator communicator_;
    std::unique_ptr<Workload> workload_;
    std::atomic<bool> pause_ = false;
};

}  // namespace

JobRecord simulate(const Scenario& scenario) {
    const CrashReport crash_report(describe(scenario));
    Scheduler scheduler(scenario.seed, scenario.timing);
    FaultInjector injector(scenario.ranks(), scenario.faults);
    SimulatedNetwork network(scenario.ranks(), scenario.network);
    Monitors monitors;
    for (std::size_t run = 0; run < monitors.size(); ++run) {
        monitors[run] = std::vector(searches_by_run[run], SearchMonitor(scenario));
    }

    std::vector<RankOutcome> outcomes(scenario.ranks());
    std::deque<Rank> ranks;
    for (int rank = 0; rank < scenario.ranks(); ++rank) {
        ranks.emplace_back(scenario, network[rank], monitors);
        scheduler.spawn(rank, scheduler.random_duration(100us), [&, rank] { ranks[rank].run_program(outcomes[rank]); });
    }
    const char* const violation = scheduler.run();
    return {violation, network.was_aborted(), outcomes, injector.injections(), injector.passages(), scheduler.points()};
}

}  // namespace psearch::simulation
