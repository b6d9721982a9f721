// The ranks that a launcher started together, or this process alone.
#pragma once

namespace psearch::cluster {

class Job {
  public:
    int rank() const { return rank_; }
    int size() const { return size_; }

  private:
    int rank_ = 0;
    int size_ = 1;
};

}  // namespace psearch::cluster
