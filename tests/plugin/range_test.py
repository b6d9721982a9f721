"""Costs beyond the supported range concern only the instances that have them."""

import json
import unittest

from harness import HAS_MPI, Case
from plugins import plugin

ALGORITHMS = ("auto", "bfs", "bidirectional", "astar", "ida", "dfbnb")
MILLION = 10**6


class Range(Case):
    def answers(self, name, instances, *options, **keywords):
        self.write("in", "".join(f"{state} 1\n" for state in instances))
        done = self.psearch("solve", plugin(name), "in", "--format", "json", "-q", *options, **keywords)
        return [json.loads(line) for line in done.stdout.splitlines()], done.stderr

    def test_one_instance_beyond_the_costs_gets_a_bound_and_a_message(self):
        for algorithm in ALGORITHMS:
            for ranks in (None, 2) if HAS_MPI and algorithm in ("astar", "ida") else (None,):
                results, log = self.answers("toll_road", [1, 30, 5], "--places", 40, "--step", 100 * MILLION,
                                            "--algorithm", algorithm, "--spread", "search", ranks=ranks, status=3)
                self.assertEqual([r.get("cost") for r in results], [100 * MILLION, None, 500 * MILLION], algorithm)
                self.assertEqual(results[1]["status"], "out_of_range")
                self.assertIn(results[1]["lower_bound"], range(500 * MILLION + 1, 3000 * MILLION + 1))
                self.assertEqual(log.count(f"instance 2 costs {results[1]['lower_bound']} or more"), 1, log)

    def test_one_instance_beyond_the_moves(self):
        for algorithm in ("astar", "bidirectional", "dfbnb"):
            results, _ = self.answers("road", [32_000, 70_000, 2], "--places", 70_001, "--algorithm", algorithm, status=3)
            self.assertEqual([r.get("cost") for r in results], [32_000, None, 2])
            self.assertIn(results[1]["lower_bound"], range(32_001, 70_001))

    def test_a_dear_move_that_no_solution_uses_does_no_harm(self):
        for algorithm in ALGORITHMS:
            results, _ = self.answers("toll_road", [5], "--places", 20, "--step", 7, "--shortcut", 15,
                                      "--toll", 500 * MILLION, "--algorithm", algorithm)
            self.assertEqual(results[0]["cost"], 35)

    def test_a_large_finite_bound_proves_no_dead_end(self):
        # The road ends at 3, so 4 and 5 are joined to it only by moves down. From 5, all paths pass 4, whose g + h is
        # beyond psearch::infinite.
        for algorithm in ("astar", "ida", "dfbnb"):
            results, _ = self.answers("toll_road", [5], "--places", 4, "--step", 400 * MILLION, "--shortcut", 4,
                                      "--toll", 400 * MILLION, "--far-bound", 1000 * MILLION, "--heuristic", "own",
                                      "--algorithm", algorithm, status=3)
            self.assertEqual(results[0]["status"], "out_of_range")

    def test_such_a_result_is_kept_and_read_back(self):
        options = (plugin("toll_road"), "--places", 40, "--step", 100 * MILLION, self.write("in", "1 1\n30 1\n"))
        self.psearch("solve", *options, "-o", "out", status=3)
        self.assertEqual(self.read("out"), "100000000\nout of range\n")
        self.assertIn("resuming with 2 of 2", self.psearch("solve", *options, "-o", "out", status=3).stderr)
        self.assertEqual(self.psearch("results", "out", status=3).stdout, self.read("out"))
        self.assertIn("0 wrong", self.psearch("verify", *options, "out", status=3).stdout)


if __name__ == "__main__":
    unittest.main()
