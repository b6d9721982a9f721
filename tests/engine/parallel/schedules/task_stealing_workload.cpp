// Work as in a depth-first search: a worker keeps its items on a private stack, and makes tasks of some of them when
// another worker or rank needs work. A task holds the bytes of one item.
#include "psearch/parallel/rank_stealing.hpp"
#include "psearch/parallel/task_deque.hpp"
#include "synthetic_workload.hpp"

namespace psearch::simulation {
namespace {

class TaskStealingWorker {
  public:
    struct Context : WorkerContext {
        using WorkerContext::WorkerContext;
        RankStealing rank_stealing;
    };

    explicit TaskStealingWorker(Context& context) : context_(context) {}

    void add_root() { stack_.push_back(0); }
    bool has_work() const { return !stack_.empty() || !tasks_.empty(); }

    std::size_t step() {
        const std::optional<Item> item = take_item();
        if (!item) return 0;
        for (const Item child : context_.process(*item)) stack_.push_back(child);
        if (context_.rank_stealing.has_requests()) {
            context_.rank_stealing.serve_requests(
                [&] { return offer_work() ? tasks_.take_half() : std::vector<Path>(); });
        }
        return 1;
    }

    bool offer_work() {
        if (tasks_.empty()) tasks_.push(split_off());
        return !tasks_.empty();
    }

    std::size_t steal_from(TaskStealingWorker& victim) {
        tasks_.push(victim.tasks_.take_half());
        return step();
    }

    void receive(const SearchMessage& message) { tasks_.push(context_.rank_stealing.receive(message)); }
    void flush() {}

  private:
    std::optional<Item> take_item() {
        if (stack_.empty()) {
            const std::optional<Path> task = tasks_.pop();
            return task ? std::optional(load<Item>(task->data())) : std::nullopt;
        }
        const Item item = stack_.back();
        stack_.pop_back();
        return item;
    }

    /// The shallower half of the stack.
    std::vector<Path> split_off() {
        const auto middle = stack_.begin() + std::ssize(stack_) / 2;
        std::vector<Path> tasks;
        for (auto item = stack_.begin(); item != middle; ++item) tasks.emplace_back(bytes_of(*item));
        stack_.erase(stack_.begin(), middle);
        return tasks;
    }

    Context& context_;
    std::vector<Item> stack_;
    TaskDeque tasks_;
};

class TaskStealingWorkload final : public SyntheticWorkload<TaskStealingWorker> {
  public:
    using SyntheticWorkload::SyntheticWorkload;

    bool run_superstep(Budget& budget) override {
        context_.rank_stealing.begin_superstep(context_.resources.communicator);
        return SyntheticWorkload::run_superstep(budget);
    }

  private:
    void on_passive() override {
        SyntheticWorkload::on_passive();
        context_.rank_stealing.request_work();
    }
};

}  // namespace

std::unique_ptr<Workload> make_task_stealing_workload(Resources resources) {
    return std::make_unique<TaskStealingWorkload>(resources);
}

}  // namespace psearch::simulation
