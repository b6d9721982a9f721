"""A search that wants all memory is told so, and never killed."""

import json
import resource
import unittest
from pathlib import Path

from harness import HAS_MPI, PSEARCH, needs_mpi
from trees import ENDLESS, TreeCase, has_namespaces

MEBIBYTE = 1 << 20


@unittest.skipIf(b"libasan" in Path(PSEARCH).read_bytes() or b"libtsan" in Path(PSEARCH).read_bytes(),
                 "a sanitizer has needs of its own")
class Limits(TreeCase):
    def overflow(self, *options, **keywords):
        self.plant([(3, 0), (ENDLESS, 0), (4, 0)])
        done = self.solve("--algorithm", "bfs", "--stats", "stats", *options, status=3, **keywords)
        self.assertEqual(done.stdout, "3\nout of memory\n4\n")
        return [rank["peak_bytes"] / MEBIBYTE for rank in json.loads(self.read("stats"))["ranks"]]

    def test_the_option_includes_everything(self):
        for threads in (1, 4):
            self.assertIn(int(self.overflow("--memory", "64M", "--threads", threads)[0]), range(24, 64))

    @needs_mpi
    def test_the_option_is_for_each_rank(self):
        self.assertLess(max(self.overflow("--memory", "64M", ranks=3)), 64)

    def test_ulimit(self):
        for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
            self.overflow(preexec_fn=lambda: resource.setrlimit(kind, (150 * MEBIBYTE, 150 * MEBIBYTE)))

    @unittest.skipUnless(has_namespaces(), "needs the right to make namespaces")
    def test_a_control_groups_limit_is_shared_by_the_ranks(self):
        # The program sees a made-up hierarchy, so the machine's own groups are left alone.
        pretend = f'mount -t tmpfs none /sys/fs/cgroup && echo {200 * MEBIBYTE} > /sys/fs/cgroup/memory.max && exec "$@"'
        plain = self.command
        self.command = lambda *words, ranks: ["unshare", "--mount", "sh", "-c", pretend, "sh", *plain(*words, ranks=ranks)]
        for ranks in (None, 3) if HAS_MPI else (None,):
            self.assertIn(int(sum(self.overflow(ranks=ranks))), range(60, 200))


if __name__ == "__main__":
    unittest.main()
