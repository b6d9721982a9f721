"""The engine replays each solution before it reports it."""

import unittest

from harness import Case
from plugins import plugin


class Replay(Case):
    def test_a_solution_that_the_domains_own_play_refutes_is_not_printed(self):
        command = ("solve", plugin("faulty"), "--algorithm", "ida", "--heuristic", "own", "--fault")
        self.assertEqual(self.psearch(*command, "none", stdin="8\n").stdout, "1\n")
        done = self.psearch(*command, "play", stdin="8\n", status=1)
        self.assertEqual(done.stdout, "")
        self.assertIn("instance 1: the solution fails its replay", done.stderr)


if __name__ == "__main__":
    unittest.main()
