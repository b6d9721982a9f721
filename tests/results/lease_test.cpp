#include <gmock/gmock.h>

#include <thread>

#include "psearch/domain/types.hpp"
#include "psearch/results/files/lease.hpp"
#include "support/in_folder.hpp"

namespace psearch::results {
namespace {

using namespace std::chrono_literals;

using Leases = InFolder;

TEST_F(Leases, AreRefusedWhileHeldAndLeaveNothing) {
    {
        const Lease held(path("lock"), "out");
        EXPECT_THROW(Lease(path("lock"), "out", 60ms), UsageError);
    }
    EXPECT_TRUE(std::filesystem::is_empty(folder));
}

TEST_F(Leases, OfADeadRunOnThisHostAreTakenAtOnce) {
    write("lock", "psearch on " + host_name() + ", process 1\n7\n");
    EXPECT_NO_THROW(Lease(path("lock"), "out", 1h));
}

TEST_F(Leases, OfAnotherHostAreHeldByRenewalAlone) {
    write("lock", "psearch on elsewhere, process 1\n0\n");
    {
        const std::jthread holder([&](const std::stop_token& stop) {
            for (int beat = 1; !stop.stop_requested(); ++beat, std::this_thread::sleep_for(5ms)) {
                std::fstream(path("lock")) << "psearch on elsewhere, process 1\n" << beat;
            }
        });
        EXPECT_THROW(Lease(path("lock"), "out", 1500ms), UsageError);
    }
    EXPECT_NO_THROW(Lease(path("lock"), "out", 60ms));
}

TEST_F(Leases, ThatWereTakenOverEndTheirFormerHolder) {
    std::optional<Lease> former(std::in_place, path("lock"), "out");
    std::fstream(path("lock"))
        << "psearch on elsewhere, process 1\n0\n";  // as if it were suspended there, with the file locked
    Lease successor(path("lock"), "out", 60ms);
    EXPECT_THROW(former->renew(), std::runtime_error);
    former.reset();
    EXPECT_NO_THROW(successor.renew());
}

}  // namespace
}  // namespace psearch::results
