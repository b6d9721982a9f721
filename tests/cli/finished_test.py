"""Work that is done is neither done again nor lost."""

import json
import re
import signal
import subprocess
import time
import unittest

from harness import HAS_MPI, needs_programs
from trees import ENDLESS, TREE, TreeCase

IDA = ("--algorithm", "ida", "--threads", 1)
NO_TIME = ("--time-limit", 0.001)


class FinishedOutput(TreeCase):
    def setUp(self):
        super().setUp()
        self.expected = self.plant([(2, 20), (3, 20), (1, 0)])
        self.solve("-o", "out", *IDA)
        self.take_diary()

    def assert_solves(self, ids, *options, **keywords):
        done = self.solve("-o", "out", *options, **keywords)
        self.assertEqual(set(self.take_diary()), ids, done.stderr)
        return done

    def test_is_not_solved_again(self):
        before = self.files()
        for options, ranks in [((), None), (NO_TIME, None), (("--only", 2), None), (("--shard", "0/2"), None),
                               (("--algorithm", "bfs"), 3 if HAS_MPI else None)]:
            done = self.assert_solves(set(), *options, ranks=ranks)
            self.assertEqual((done.stderr.count("out is finished already, with 3 solved"), self.files()), (1, before))
        self.solve("-o", "out", "--stats", "stats")
        stats = json.loads(self.read("stats"))
        self.assertEqual([stats[key] for key in ("instances", "resumed", "solved", "expanded")], [3, 3, 3, 0])

    def test_is_solved_again_on_request_or_after_a_change(self):
        self.assert_solves({1, 2, 3}, "--restart")
        for spoil in [lambda: self.write("out", "2\n3\n9\n"), lambda: self.write("out", "2\n"), (self.folder / "out").unlink,
                      lambda: self.write("out.psearch-done", self.files()["out.psearch-done"][:-1])]:
            spoil()
            self.assert_solves({1, 2, 3})
            self.assertEqual(self.read("out"), self.expected)
        expected = self.plant([(2, 0), (4, 0)])
        self.assert_solves({1, 2})
        self.assertEqual(self.read("out"), expected)
        self.assert_solves({1}, "--max-cost", 3)

    def test_stays_until_another_style_has_every_answer(self):
        done = self.solve("-o", "out", "--moves", *NO_TIME, *IDA, status=3)
        self.assertIn("left as it was", done.stderr)
        self.assertIn("left as it was", self.psearch("results", "out", "-o", "out", status=3).stderr)
        self.assertEqual(self.read("out"), self.expected)
        self.assertIn("finished already", self.solve("-o", "out", *NO_TIME).stderr)
        self.solve("-o", "out", "--moves", *IDA)
        self.assertIn('"even"', self.read("out"))

    def test_is_not_replaced_by_fewer_answers_or_weaker_ones(self):
        for options in (("--max-cost", 9), ("--max-cost", 9, "--shard", "0/2")):
            self.assert_refused("proved answers that --only leaves out", "-o", "out", "--only", 2, *options)
        self.assertIn("left as it was", self.solve("-o", "out", "--max-cost", 9, *NO_TIME, *IDA, status=3).stderr)
        self.assertEqual(self.read("out"), self.expected)

    def test_that_a_restart_has_begun_to_replace_is_finished_no_more(self):
        self.solve("-o", "out", "--restart", *NO_TIME, *IDA, status=3)
        self.take_diary()
        self.assert_solves({1, 2}, *IDA)
        self.plant([(ENDLESS, 0)])
        self.solve("-o", "out", "--restart", "--wall-time", "0.5s", *IDA, status=75)
        self.assertNotIn("out.psearch-done", self.files())

    def test_may_be_joined_from_shards(self):
        for shard in ("0/2", "1/2"):
            self.solve("-o", "joined", "--shard", shard)
        self.psearch("results", "joined", "-o", "joined")
        for shard in self.folder.glob("joined.shard-*"):
            shard.unlink()
        for options in ((), ("--shard", "1/2")):
            self.assertIn("finished already", self.solve("-o", "joined", *options).stderr)

    @needs_programs("strace")
    def test_is_on_disk_with_its_name_before_the_journal_goes(self):
        subprocess.run(["strace", "-y", "-o", "trace", *self.command("solve", TREE, "trees.txt", "-o", "new")],
                       cwd=self.folder, env=self.environment | {"ASAN_OPTIONS": "detect_leaks=0"}, check=True, capture_output=True)
        steps = [r"f(data)?sync\(\d+<\S*/new.psearch-draft>", r'rename\w*\(.*"new"',
                 rf"fsync\(\d+<{re.escape(str(self.folder.resolve()))}>", r'unlink\w*\(.*"new.journal"']
        self.assertRegex(self.read("trace"), r"[\s\S]*".join(steps))


class PartOfARun(TreeCase):
    def test_is_retried_by_only(self):
        self.plant([(1, 0), (3, 200), (2, 200), (4, 0)])
        self.solve("-o", "out", "--time-limit", 0.05, *IDA, status=3)
        self.take_diary()
        self.solve("-o", "out", "--only", "1,3", *IDA, status=3)
        self.assertEqual((self.read("out"), set(self.take_diary())), ("1\ntimeout\n2\n4\n", {3}))
        self.solve("-o", "out", "--only", 2, *IDA)
        self.assertEqual((self.read("out"), set(self.take_diary())), ("1\n3\n2\n4\n", {2}))

    def test_leaves_the_rest_pending_with_its_bounds(self):
        self.plant([(ENDLESS, 0), (2, 0), (3, 0)])
        self.solve("-o", "out", "--wall-time", "0.5s", *IDA, status=75)
        self.solve("-o", "out", "--only", 3, *IDA, status=75)
        self.assertIn("nothing to do within --only", self.solve("-o", "out", "--only", 3, *IDA, status=1).stderr)
        self.assertEqual((self.so_far(), "out" in self.files()), (["pending", "pending", "3"], False))
        done = self.psearch("results", "out", "--format", "json", status=75)
        bounds = [json.loads(line).get("lower_bound") for line in done.stdout.splitlines()]
        self.assertIn(bounds[0], range(10, ENDLESS))
        self.assertEqual(bounds[1:], [None, None])
        self.assertIn(f"instance 1 is pending, and costs {bounds[0]} or more", done.stderr)


class WithoutAFile(TreeCase):
    def test_a_stop_prints_the_results_behind_an_unfinished_instance(self):
        self.plant([(1, 0), (ENDLESS, 0), (2, 0), (3, 0), (ENDLESS, 0)])
        process = self.start("--algorithm", "ida", "--threads", 3, stdout=subprocess.PIPE)
        reached = set()
        self.wait_until(lambda: reached.update(self.take_diary()) or reached == {1, 3, 4})
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        self.assertEqual((process.stdout.read(), process.wait()), ("1\npending\n2\n3\n", 75))

    def test_so_does_a_fault(self):
        self.plant([(ENDLESS, 0), (2, 300), (3, -1)])
        self.assertEqual(self.solve("--algorithm", "ida", "--threads", 2, status=1).stdout, "pending\n2\n")


if __name__ == "__main__":
    unittest.main()
