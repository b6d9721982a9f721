"""The examples of release 0.1.0, built unchanged."""

import subprocess
import unittest

from harness import ROOT, Case
from plugins import plugin

FOLDER = plugin("").parent / "released"


class Released(Case):
    def solve(self, name, *options, **keywords):
        return self.psearch("solve", FOLDER / f"libreleased_{name}.so", *options, **keywords).stdout

    def test_hanoi_takes_the_moves_of_frame_and_stewart(self):
        self.assertEqual(self.solve("minimal", "--discs", 6, stdin="4 " * 6), "17\n")
        self.assertEqual(self.solve("tables", "--heuristic", "groups-of-6", stdin="4 " * 8), "33\n")

    def test_pancake_counts_the_stacks_of_oeis_a092113(self):
        done = self.psearch("explore", FOLDER / "libreleased_pancake.so", "--size", 4)
        self.assertEqual(done.stdout, "0 1\n1 3\n2 6\n3 11\n4 3\n")

    def test_yard_agrees_with_todays_example(self):
        yards = ROOT / "examples/yard/yards.txt"
        self.assertEqual(self.solve("yard", yards), self.psearch("solve", plugin("yard"), yards).stdout)

    def test_the_library_call(self):
        lines = subprocess.check_output([FOLDER / "released_solve_boards"], env=self.environment, text=True).splitlines()
        self.assertEqual([line.split(":")[0] for line in lines], ["solved in 2", "solved in 31", "unsolvable"])


if __name__ == "__main__":
    unittest.main()
