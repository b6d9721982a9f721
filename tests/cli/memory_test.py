"""A search that wants all memory is told so, and never killed.

TEST_CGROUP may name an empty control group with a memory limit, to be joined by the program."""

import json
import os
import resource
import unittest
from pathlib import Path

from harness import PSEARCH, needs_mpi
from trees import ENDLESS, TreeCase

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

    @unittest.skipUnless("TEST_CGROUP" in os.environ, "needs TEST_CGROUP")
    def test_control_group(self):
        members = Path(os.environ["TEST_CGROUP"], "cgroup.procs")
        for ranks in (None, 4):
            self.overflow(ranks=ranks, preexec_fn=lambda: members.write_text(str(os.getpid())))


if __name__ == "__main__":
    unittest.main()
