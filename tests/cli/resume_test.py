"""Stopping, resuming and joining: running the same command again is always right."""

import json
import resource
import shutil
import signal
import unittest

from harness import not_under_thread_sanitizer
from trees import ENDLESS, TREE, TreeCase

IDA = ("--algorithm", "ida", "--threads", 1)


class Stopping(TreeCase):
    def test_each_signal_stops_and_the_next_run_redoes_nothing(self):
        expected = self.plant([(1 + i % 3, 6) for i in range(1000)])  # long enough to be caught thrice on a busy machine
        self.write("out", "earlier\n")
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGUSR1):
            before = self.finished() if number != signal.SIGTERM else 1
            process = self.start("-o", "out", "-q", "--threads", 1)
            self.wait_until(lambda: self.finished() > before)
            process.send_signal(number)
            self.assertEqual(process.wait(), 75)
            self.assertIn(f"stopped by {number.name[3:]} with {self.finished()} of 1000", process.stderr.read())
            self.assertEqual(self.read("out"), "earlier\n")
        pending = {id for id, line in enumerate(self.so_far(), 1) if line == "pending"}
        self.psearch("results", "out", status=75)
        self.take_diary()
        self.assertIn("resuming", self.solve("-o", "out", "--threads", 4).stderr)
        self.assertEqual(set(self.take_diary()), pending)
        self.assertEqual((self.read("out"), sorted(self.files())), (expected, ["out", "out.psearch-done", "trees.txt"]))

    def test_a_search_longer_than_the_wall_time_still_ends(self):
        for depth in range(23, 40):  # until one is too long for this machine
            expected = self.plant([(depth, 0)])
            runs = 1
            while self.solve("-o", "out", "--wall-time", "0.25s", *IDA, status=None).returncode == 75:
                runs += 1
                self.assertLess(runs, 100)
            self.assertEqual(self.read("out"), expected)
            if runs > 3:
                return

    def test_a_run_that_saves_nothing_fails(self):
        self.plant([(ENDLESS, 300)])
        options = ("-o", "out", "--algorithm", "bfs", "--wall-time")
        self.solve(*options, "0.8s", status=75)  # raises the bound, which the next run has no time to reach again
        self.assertIn("no progress saved", self.solve(*options, "0.1s", status=1).stderr)

    def test_untried_instances_go_first(self):
        self.plant([(ENDLESS, 0), (2, 0)])
        for _ in range(2):
            self.solve("-o", "out", "--wall-time", "0.4s", *IDA, status=75)
        self.assertEqual(self.so_far(), ["pending", "2"])

    def test_higher_limits_retry_only_what_ran_out(self):
        expected = self.plant([(1, 0), (3, 300), (2, 0)])
        self.solve("-o", "out", "--time-limit", 0.1, *IDA, status=3)
        self.assertEqual((self.read("out"), set(self.take_diary())), ("1\ntimeout\n2\n", {1, 3}))
        self.assertIn("3 of 3", self.solve("-o", "out", "--time-limit", 0.1, *IDA, status=3).stderr)
        self.psearch("results", "out", status=3)
        self.solve("-o", "out", "--time-limit", 60, *IDA)
        self.assertEqual((self.read("out"), set(self.take_diary())), (expected, {2}))
        self.assertNotIn("out.journal", self.files())

    @not_under_thread_sanitizer("LLVM's OpenMP, which it needs, crashes under a limit on file sizes")
    def test_a_full_disk_fails_and_keeps_the_journal(self):
        expected = self.plant([(1 + i % 2, 1) for i in range(400)])
        del self.environment["TREE_DIARY"]
        done = self.solve("-o", "out", status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)))
        self.assertIn("cannot write out.journal", done.stderr)
        self.assertIn(self.finished(), range(1, 400))
        self.solve("-o", "out")
        self.assertEqual(self.read("out"), expected)

    def test_a_domain_that_throws_keeps_what_is_finished(self):
        self.plant([(1, 50), (2, 50), (3, -1)])
        self.assertEqual(self.solve("-o", "out", *IDA, status=1).stderr.count("the tree fell"), 1)
        self.assertEqual(self.so_far(), ["1", "2", "pending"])


class Mixing(TreeCase):
    def setUp(self):
        super().setUp()
        self.plant([(2, 0), (ENDLESS, 0)])

    def leave_a_journal(self, *options):
        self.solve("-o", "out", "--time-limit", 0.02, *IDA, *options, status=3)

    def test_another_run_is_refused_with_the_way_out(self):
        self.leave_a_journal()
        for options, message in [("--max-cost 5", "--max-cost none"), ("--failing-rank 3", "--failing-rank"), ("trees.txt", "other input")]:
            self.assert_refused(message + ".*--restart", "-o", "out", *options.split())
        shutil.copy(TREE, self.folder / "rebuilt.so")
        with open(self.folder / "rebuilt.so", "ab") as file:
            file.write(b"\0")
        self.assertIn("another build", self.psearch("solve", "./rebuilt.so", "trees.txt", "-o", "out", status=2).stderr)
        expected = self.plant([(2, 0), (3, 0)])
        self.assert_refused("other input", "-o", "out")
        self.solve("-o", "out", "--restart")
        self.assertEqual(self.read("out"), expected)

    def test_only_may_not_reach_beyond_the_run(self):
        self.leave_a_journal("--only", 2)
        self.assert_refused("another --only.*--restart", "-o", "out", "--only", "1-2")

    def test_moves_that_were_not_kept_are_found_again(self):
        self.leave_a_journal()
        self.leave_a_journal("--moves")
        self.assertEqual(self.read("out"), '2 "even" odd\\\ntimeout\n')

    def test_a_live_run_blocks_and_a_dead_one_does_not(self):
        first = self.start("-o", "out", *IDA)
        self.wait_until(lambda: self.finished() == 1)
        self.assertIn(f"process {first.pid}", self.solve("-o", "out", "--restart", status=2).stderr)
        self.assertEqual(self.finished(), 1)
        first.kill()
        first.wait()
        self.leave_a_journal()
        self.assertEqual(sorted(self.files()), ["out", "out.journal", "trees.txt"])


class Shards(TreeCase):
    def test_are_joined_in_order(self):
        expected = self.plant([(depth, 0) for depth in range(7)])
        for shard in ("2/3", "0/3"):
            self.solve("-o", "out", "--shard", shard, "--format", "json")
        results = [json.loads(line) for line in self.psearch("results", "out", status=75).stdout.splitlines()]
        self.assertEqual([(r["index"], r.get("id"), r.get("cost")) for r in results[2:6]],
                         [(3, "3", 2), (4, None, None), (5, None, None), (6, "6", 5)])
        self.take_diary()
        for shard in ("0/3", "1/3"):
            self.solve("-o", "out", "--shard", shard, "--format", "json")
        self.assertEqual(set(self.take_diary()), {4, 5})
        self.assert_refused("shards.*--restart", "-o", "out")
        self.psearch("results", "out", "--format", "text", "-o", "out")
        self.assertEqual(self.read("out"), expected)

    def test_of_different_runs_are_refused(self):
        self.plant([(1, 0), (2, 0)])
        self.solve("-o", "out", "--shard", "0/2")
        self.plant([(2, 0), (1, 0)])
        self.assert_refused("shard-0-of-2 holds a run with other input", "-o", "out", "--shard", "1/2")
        self.solve("-o", "out", "--shard", "1/2", "--restart")
        self.assertIn("different runs", self.psearch("results", "out", status=2).stderr)
        self.solve("-o", "out", "--shard", "0/2", "--restart")
        self.assertEqual(self.so_far(), ["2", "1"])
        self.assert_refused("not of a run in 3 shards", "-o", "out", "--shard", "2/3")
        self.solve("-o", "out", "--shard", "0/3", "--restart")
        self.assertEqual(sorted(self.files()), ["out.shard-0-of-3", "trees.txt"])

    def test_are_refused_beside_a_whole_run_but_not_beside_one_that_is_starting(self):
        self.plant([(1, 0), (ENDLESS, 0)])
        self.solve("-o", "whole", "--time-limit", 0.02, *IDA, status=3)
        self.assert_refused("whole.journal is not of a run in 2", "-o", "whole", "--shard", "0/2")
        for start in (b"", b"psearch jou", b"psearch journal 1\n\x40\0"):
            self.write("out.shard-1-of-2", start)
            self.solve("-o", "out", "--shard", "0/2")

    def test_that_are_live_survive_a_restart(self):
        self.plant([(1, 0), (1, 0), (ENDLESS, 0), (1, 0)])
        self.solve("-o", "out", "--shard", "0/2")
        self.start("-o", "out", "--shard", "1/2", *IDA)
        self.wait_until(lambda: "out.shard-1-of-2" in self.files())
        self.assertIn("another run is writing", self.solve("-o", "out", "--restart", status=2).stderr)
        self.assertLessEqual({"out.shard-0-of-2", "out.shard-1-of-2"}, set(self.files()))

    def test_that_are_missing_leave_the_output_alone(self):
        self.plant([(1, 0), (2, 0)])
        self.write("out", "earlier\n")
        self.solve("-o", "out", "--shard", "0/2")
        self.assertIn("left as it was", self.psearch("results", "out", "-o", "./out", "-q", status=75).stderr)
        self.psearch("results", "out", "-o", "copy", status=75)
        self.assertEqual((self.read("out"), self.read("copy")), ("earlier\n", "1\npending\n"))
        self.assertIn("'psearch results out'", self.psearch("results", "out.shard-0-of-2", status=2).stderr)

    def test_of_different_styles_are_pointed_out(self):
        self.plant([(1, 0), (2, 0)])
        self.solve("-o", "out", "--shard", "0/2", "--moves", "--stats", "stats")
        self.solve("-o", "out", "--shard", "1/2", "--stats", "stats")
        self.assertRegex(self.psearch("results", "out", "-q").stderr, "(?s)another --format.*no moves were kept for 1 ")
        for shard in (0, 1):
            self.assertEqual(json.loads(self.read(f"stats.shard-{shard}-of-2"))["solved"], 1)

    def test_may_outnumber_the_descriptors(self):
        expected = self.plant([(1 + i % 3, 0) for i in range(24)])
        for shard in range(24):
            self.solve("-o", "out", "--shard", f"{shard}/24")
        done = self.psearch("results", "out", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (16, 16)))
        self.assertEqual(done.stdout, expected)


if __name__ == "__main__":
    unittest.main()
