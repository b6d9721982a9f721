// Checks that the ranks of a job were given the same command.
#pragma once

#include <string>
#include <vector>

#include "psearch/cluster/job/job.hpp"
#include "psearch/erasure/puzzle.hpp"
#include "psearch/solver/settings.hpp"

namespace psearch::cluster {

/// The work that a rank's command line names. Only that of rank 0 is done, so no other rank may name any other.
struct NamedWork {
    std::vector<std::string> files{};  // inputs and outputs
    std::string only{};                // empty for all instances
    std::string shard{};

    static void fields(auto& self, auto& archive) { archive(self.files, self.only, self.shard); }
};

/// Collective. Throws UsageError on rank 0 if another rank has another domain, plug-in, search method or work; the
/// others learn of that at their next rendezvous.
void require_agreement(Job& job, const Puzzle& puzzle, const Settings& settings, const NamedWork& work);

}  // namespace psearch::cluster
