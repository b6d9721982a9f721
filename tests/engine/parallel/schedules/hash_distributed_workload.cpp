// Work as in a best-first search: each item belongs to the rank that its hash names, and is sent there in a batch.
// The items need no lock, as threads change only at scheduling points.
#include "synthetic_workload.hpp"

namespace psearch::simulation {
namespace {

class HashDistributedWorker {
  public:
    using Context = WorkerContext;

    explicit HashDistributedWorker(Context& context)
        : context_(context), communicator_(context.resources.communicator), outboxes_(communicator_.size()) {}

    void add_root() { items_.push_back(0); }
    bool has_work() const { return !items_.empty(); }
    bool offer_work() const { return has_work(); }
    std::size_t step() { return steal_from(*this); }

    std::size_t steal_from(HashDistributedWorker& victim) {
        if (!victim.has_work()) return 0;
        const Item item = victim.items_.back();
        victim.items_.pop_back();
        for (const Item child : context_.process(item)) give_to_owner(child);
        return 1;
    }

    void receive(const SearchMessage& message) {
        for_each_in<Item>(message.body, [&](Item item) { items_.push_back(item); });
    }

    void flush() {
        for (int rank = 0; rank < communicator_.size(); ++rank) {
            if (!outboxes_[rank].empty()) send_outbox(rank);
        }
    }

  private:
    void give_to_owner(Item item) {
        const auto owner = static_cast<int>(scale(hash_of(item), communicator_.size()));
        if (owner == communicator_.rank()) return items_.push_back(item);
        outboxes_[owner].append(bytes_of(item));
        const bool is_full = scheduler().random().below(2) == 0;
        if (is_full) send_outbox(owner);
    }

    void send_outbox(int rank) {
        communicator_.mailbox().send(rank, SearchMessage::work, std::exchange(outboxes_[rank], {}));
    }

    Context& context_;
    Communicator& communicator_;
    std::vector<Item> items_;
    std::vector<std::string> outboxes_;  // by rank
};

}  // namespace

std::unique_ptr<Workload> make_hash_distributed_workload(Resources resources) {
    return std::make_unique<SyntheticWorkload<HashDistributedWorker>>(resources);
}

}  // namespace psearch::simulation
