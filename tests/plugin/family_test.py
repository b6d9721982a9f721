"""Families: no table serves another abstraction, whatever its author left out of the identity; and scratch spaces."""

import math
import shutil
import unittest

from harness import Case
from plugins import plugin


class Tables(Case):
    """The shortcut takes a row of lamps that are all on to state 3, which is two moves from the goal."""

    def costs(self, lamps, instances, *options, library=None):
        self.write("in", "".join(f"{2**lamps - 1} {is_open}\n" for is_open in instances))
        done = self.psearch("solve", library or plugin("road"), "in", "--lamps", lamps, "--heuristic", "whole",
                            "--algorithm", "ida", "--threads", 1, *options)
        return [int(word) for word in done.stdout.split()]

    def edited_copy(self):
        shutil.copy(plugin("road"), self.folder / "edited.so")
        with open(self.folder / "edited.so", "ab") as file:
            file.write(b"\0")
        return "./edited.so"

    def tables(self):
        return {path.name: path.stat().st_mtime_ns for path in (self.folder / "cache").iterdir()}

    def assert_takes_the_shortcut(self, lamps, *options, **keywords):
        """From beside the shortcut's end, where the table of a road without it would turn the search away."""
        self.write("in", f"{2**lamps - 2} 1\n")
        done = self.psearch("solve", keywords.get("library", plugin("road")), "in", "--lamps", lamps, "--heuristic", "whole", *options)
        self.assertEqual(done.stdout, "4\n")

    def test_an_option_that_changes_one_move(self):
        for lamps in (10, 20):  # a sample of the second is unlikely to meet the shortcut
            self.assertEqual(self.costs(lamps, [1]), [lamps])
            self.assert_takes_the_shortcut(lamps, "--shortcut", 2**lamps - 1)

    def test_something_that_no_option_shows(self):
        self.assertEqual(self.costs(12, [1]), [12])
        self.environment["ROAD_SHORTCUT"] = str(2**12 - 1)
        self.assert_takes_the_shortcut(12)

    def test_two_spaces_of_one_run(self):
        self.write("in", "1022 0\n1022 1\n")
        done = self.psearch("solve", plugin("road"), "in", "--lamps", 10, "--shortcut", 1023, "--heuristic", "whole", "--threads", 1)
        self.assertEqual(done.stdout, "9\n4\n")

    def test_another_build_gets_no_large_table(self):
        self.costs(20, [1])
        self.environment["ROAD_SHORTCUT"] = str(2**20 - 1)  # stands for what the edit changed
        self.assert_takes_the_shortcut(20, library=self.edited_copy())

    def test_a_small_table_outlives_changes_that_do_not_concern_it(self):
        self.costs(10, [1])
        before = self.tables()
        self.assertEqual(self.costs(10, [1], "--toll", 5, library=self.edited_copy()), [10])
        self.assertEqual((len(before), self.tables()), (1, before))

    def test_so_does_a_large_one_that_describes_itself(self):
        self.psearch("tables", "build", "tiles", "--size", "4x4", "--heuristic", "medium")
        before = self.tables()
        self.psearch("tables", "build", plugin("tiles"), "--size", "4x4", "--goal", "blank-last", "--heuristic", "medium")
        self.assertEqual((len(before), self.tables()), (3, before))


class ScratchSpaces(Case):
    def test_can_be_explored(self):
        self.environment["MALLOC_PERTURB_"] = "85"  # spoils what is freed
        done = self.psearch("explore", plugin("road"), "--lamps", 8, "--scratch", 1)
        self.assertEqual(done.stdout, "".join(f"{depth} {math.comb(8, depth)}\n" for depth in range(9)))

    def test_are_searched_without_the_tables_that_they_cannot_have(self):
        done = self.psearch("solve", plugin("road"), "--lamps", 8, "--scratch", 1, "--heuristic", "whole", stdin="7 1\n")
        self.assertEqual(done.stdout, "3\n")


if __name__ == "__main__":
    unittest.main()
