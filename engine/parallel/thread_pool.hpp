// A rank's threads, on oneTBB's work-stealing scheduler. None is started until there is work to share.
#pragma once

#include <functional>
#include <memory>
#include <mutex>

namespace psearch {

/// The functions given to a crew must not throw.
class Crew {
  public:
    explicit Crew(int threads);
    ~Crew();

    int size() const { return size_; }

    /// Leaves `task` for an idle thread.
    void spawn(std::function<void()> task);
    /// Helps with whatever can be stolen until every spawned task has ended.
    void wait();

    /// Runs `work` here and `size() - 1` more times: on idle threads while this call lasts, or else here afterwards.
    /// The calling thread takes on nothing else meanwhile.
    void share(const std::function<void()>& work);

  private:
    struct Arena;
    Arena& arena();

    int size_;
    std::once_flag started_;
    std::unique_ptr<Arena> arena_;
};

}  // namespace psearch
