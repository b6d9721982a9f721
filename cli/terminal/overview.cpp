#include "terminal/overview.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "catalog.hpp"
#include "psearch/base/file.hpp"
#include "psearch/base/memory.hpp"
#include "psearch/base/serialization.hpp"
#include "terminal/wording.hpp"

namespace psearch::cli {
namespace {

struct GrantTotal {
    std::string host;
    std::uint64_t ranks = 0;
    std::uint64_t threads = 0;
    std::size_t memory = 0;

    void add(const GrantTotal& other) {
        ranks += other.ranks;
        threads += other.threads;
        memory += other.memory;
    }
    std::string show() const {
        return fmt::format("{}, {} of memory", show_count(threads, "thread"), show_size(memory));
    }
    static void fields(auto& self, auto& archive) { archive(self.host, self.ranks, self.threads, self.memory); }
};

void print_usage() {
    fmt::print("Usage: psearch COMMAND [OPTIONS]\n\nCommands:\n");
    for (const CommandEntry& entry : commands()) fmt::print("  {:10}{}\n", entry.name, entry.summary);
    fmt::print("\nDOMAIN is {}, or the path of a plug-in.\n'psearch COMMAND [DOMAIN] --help' lists the options.\n",
               fmt::join(built_in_domains(), ", "));
}

}  // namespace

Exit print_overview(cluster::Job& job) {
    constexpr std::size_t most_hosts_listed = 8;
    job.require_connection();
    const cluster::Grant& grant = job.grant();
    const GrantTotal own{host_name(), 1, static_cast<std::uint64_t>(grant.threads), grant.memory};
    const std::vector<std::string> messages = job.rendezvous(serialize(own));
    if (job.rank() != 0) return Exit::done;

    GrantTotal all;
    std::map<std::string, GrantTotal> hosts;
    for (const std::string& message : messages) {
        const auto rank = deserialize<GrantTotal>(message);
        all.add(rank);
        hosts[rank.host].add(rank);
    }
    fmt::print("psearch found {} on {}: {}\n", show_count(all.ranks, "rank"), show_count(hosts.size(), "host"),
               all.show());
    for (const auto& [name, host] : hosts) {
        if (hosts.size() <= most_hosts_listed)
            fmt::print("  {}: {}, {}\n", name, show_count(host.ranks, "rank"), host.show());
    }
    if (grant.idle_cores > 0) fmt::print("{}\n", binding_advice(grant));
    fmt::print("\n");
    print_usage();
    return Exit::done;
}

void print_help() {
    fmt::print("psearch finds provably optimal solutions, on one core or a whole cluster.\n\n");
    print_usage();
    fmt::print(R"(
Options:
  -h, --help  Print this
  --version   Print the version

Examples:
  psearch generate triangle --count 10 --scramble 15 --seed 1 > boards.txt
  psearch solve triangle boards.txt --moves
  mpirun -n 8 psearch solve triangle boards.txt -o answers.txt

Exit status: 0 all proved, 1 failed, 2 bad usage or input, 3 some are not proved, 75 stopped early.
)");
}

}  // namespace psearch::cli
