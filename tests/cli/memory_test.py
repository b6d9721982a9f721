"""A search that wants all memory is told so, and never killed."""

import json
import resource
import unittest

from harness import HAS_MPI, SANITIZED, needs_mpi
from trees import ENDLESS, TreeCase, has_namespaces

MEBIBYTE = 1 << 20


@unittest.skipIf(SANITIZED, "a sanitizer has needs of its own")
class Limits(TreeCase):
    def overflow(self, *options, **keywords):
        self.plant([(3, 0), (ENDLESS, 0), (4, 0)])
        done = self.solve("--algorithm", "bfs", "--stats", "stats", *options, status=3, **keywords)
        self.assertEqual(done.stdout, "3\nout of memory\n4\n")
        return [rank["peak_bytes"] / MEBIBYTE for rank in json.loads(self.read("stats"))["ranks"]]

    def test_the_option_includes_everything(self):
        for threads in (1, 4):
            self.assertIn(int(self.overflow("--memory", "64M", "--threads", threads)[0]), range(24, 64))

    def test_more_of_it_retries_what_ran_out(self):
        self.plant([(3, 0), (20, 0)])
        options = ("-o", "out", "--algorithm", "bfs", "--threads", 1, "--memory")
        self.solve(*options, "30M", status=3)
        self.assertIn("resuming with 2 of 2", self.solve(*options, "30M", status=3).stderr)
        self.solve(*options, "500M")
        self.assertEqual(self.read("out"), "3\n20\n")

    def peak(self, *arguments):
        self.psearch(*arguments, "--stats", "stats", "-o", "out", "--restart", status=None)
        return json.loads(self.read("stats"))["peak_bytes"] / MEBIBYTE

    def test_it_holds_on_many_threads(self):
        self.psearch("generate", "unlock", "--pieces", 14, "--side", 12, "--count", 200, "--seed", 7, "-o", "blocks")
        for threads, memory in [(8, 40), (64, 150)]:
            peak = self.peak("solve", "unlock", "blocks", "--threads", threads, "--memory", f"{memory}M", "--wall-time", "4s")
            self.assertIn(int(peak), range(memory // 2, memory))

    def test_threads_may_run_out_of_it_in_one_search(self):
        # A thread runs out while it adds to its open list, and the others go on stealing from that.
        self.psearch("generate", "tiles", "--goal", "blank-first", "--count", 40, "--seed", 9, "-o", "boards")
        for _ in range(3):
            done = self.psearch("solve", "tiles", "--goal", "blank-first", "boards", "--algorithm", "astar", "--heuristic",
                                "manhattan", "--threads", 32, "--memory", "32M", status=3)
            self.assertEqual(len(done.stdout.splitlines()), 40)

    def test_it_holds_for_instances_with_large_tables_of_their_own(self):
        corners = [[(i, y) for y in range(i, 64)] + [(x, i) for x in range(i + 1, 64)] for i in range(16)]
        instance = " ".join(str(len(cells)) for cells in corners) + "\n" + "".join(f"{x} {y}\n" for cells in corners for x, y in cells)
        self.write("blocks", instance * 100)
        self.assertLess(self.peak("solve", "unlock", "blocks", "--max-cost", 3, "--threads", 64, "--memory", "80M"), 80)
        self.assertEqual(self.read("out"), "too difficult\n" * 100)

    def test_it_holds_while_the_input_is_read(self):
        # Just past a power of two, where an array that doubles is held twice.
        self.write("trees.txt", "1 0 0\n" * (2**22 + 1000))
        del self.environment["TREE_DIARY"]
        self.solve("--threads", 1, "--memory", "110M", "--stats", "stats")
        self.assertLess(json.loads(self.read("stats"))["peak_bytes"] / MEBIBYTE, 110)
        self.assertRegex(self.solve("--memory", "40M", status=2).stderr, r"trees.txt:\d+: .*--memory is too little")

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
