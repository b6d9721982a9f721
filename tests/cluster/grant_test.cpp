#include <gmock/gmock.h>

#include "psearch/cluster/launch/grant.hpp"
#include "support/in_folder.hpp"

namespace psearch::cluster {
namespace {

class Grants : public InFolder {
  protected:
    Grants() {
        forget_the_scheduler();
        write("proc/meminfo", "MemTotal: 99999999 kB\nMemAvailable:    8000000 kB\n");
    }
    ~Grants() override { forget_the_scheduler(); }

    static void forget_the_scheduler() {
        for (const char* name : {"SLURM_CPUS_ON_NODE", "SLURM_CPUS_PER_TASK", "SLURM_MEM_PER_NODE", "SLURM_MEM_PER_CPU",
                                 "OMP_NUM_THREADS"}) {
            ::unsetenv(name);
        }
    }
    HostLimits limits() const { return HostLimits::read(folder); }
};

TEST_F(Grants, WithoutLimitsAreTheFreeMemory) {
    EXPECT_EQ(limits().memory, 8'192'000'000);
    EXPECT_EQ(limits().cores, unlimited);
}

TEST_F(Grants, FollowAnAncestorInVersion2) {
    write("proc/self/cgroup", "0::/job/step/task\n");
    write("sys/fs/cgroup/job/memory.max", "1000000\n");
    write("sys/fs/cgroup/job/memory.stat", "anon 1000\nfile 900000\nshmem 200\nanon_thp 7\n");
    write("sys/fs/cgroup/job/step/task/memory.max", "max\n");
    write("sys/fs/cgroup/job/step/cpu.max", "250000 100000\n");
    write("sys/fs/cgroup/job/cpu.max", "max 100000\n");
    EXPECT_EQ(limits().memory, 998'800);
    EXPECT_EQ(limits().cores, 3);
}

TEST_F(Grants, FollowVersion1InAContainerThatShowsOnlyItsOwnGroup) {
    write("proc/self/cgroup", "5:cpuset:/docker/a\n4:memory:/docker/a\n3:cpu,cpuacct:/docker/a\n");
    write("sys/fs/cgroup/memory/memory.limit_in_bytes", "500000\n");
    write("sys/fs/cgroup/memory/memory.memsw.limit_in_bytes", "9223372036854771712\n");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "400000\n");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    EXPECT_EQ(limits().memory, 500'000);
    EXPECT_EQ(limits().cores, 4);
}

TEST_F(Grants, FollowSlurm) {
    ::setenv("SLURM_CPUS_ON_NODE", "6", 1);
    ::setenv("SLURM_MEM_PER_NODE", "0", 1);  // all of it
    EXPECT_EQ(limits().memory, 8'192'000'000);
    ::setenv("SLURM_MEM_PER_CPU", "100", 1);
    EXPECT_EQ(limits().memory, 600 << 20);
    EXPECT_EQ(limits().cores, 6);
}

TEST_F(Grants, DivideCoresAmongTheRanksThatShareThem) {
    const Cores socket{0, 1, 2, 3, 4, 5};
    const Cores other{6, 7, 8, 9, 10, 11};
    const HostLimits host{unlimited, 4000};
    EXPECT_EQ(Grant::share(host, socket, {socket, socket, socket, other}).threads, 2);
    EXPECT_EQ(Grant::share(host, other, {socket, socket, socket, other}).threads, 6);
    EXPECT_EQ(Grant::share(host, other, {socket, socket, socket, other}).memory, 900);
    EXPECT_EQ(Grant::share(host, socket, std::vector(8, socket)).threads, 1);
    EXPECT_EQ(Grant::share({4, 4000}, socket, {socket, other}).threads, 2);
    ::setenv("OMP_NUM_THREADS", "3,1", 1);
    EXPECT_EQ(Grant::share(host, socket, {socket}).threads, 3);
}

}  // namespace
}  // namespace psearch::cluster
