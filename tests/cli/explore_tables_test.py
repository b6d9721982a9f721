"""`explore` and `tables`."""

import json
import signal
import unittest

from harness import HAS_MPI
from trees import TREE, TreeCase


def layers_of_tiles(width, height):
    """By a plain breadth-first search."""
    before, layer, counts = set(), {tuple(range(width * height))}, []
    while layer:
        counts.append(len(layer))
        following = set()
        for board in layer:
            blank = board.index(0)
            for cell in range(len(board)):
                if abs(cell % width - blank % width) + abs(cell // width - blank // width) == 1:
                    moved = list(board)
                    moved[blank], moved[cell] = board[cell], 0
                    following.add(tuple(moved))
        before, layer = layer, following - before
    return counts


class Explore(TreeCase):
    def test_counts_equal_a_plain_search(self):
        expected = "".join(f"{depth} {count}\n" for depth, count in enumerate(layers_of_tiles(4, 2)))
        for ranks in (None, 3) if HAS_MPI else (None,):
            self.assertEqual(self.psearch("explore", "tiles", "--size", "4x2", ranks=ranks).stdout, expected)

    def test_json_to_a_depth(self):
        self.psearch("explore", "tiles", "--size", "3x2", "--max-depth", 5, "--format", "json", "-o", "out")
        self.assertEqual([json.loads(line) for line in self.read("out").splitlines()],
                         [{"depth": depth, "count": count} for depth, count in enumerate(layers_of_tiles(3, 2)[:6])])

    def test_what_fits_in_memory_is_printed(self):
        done = self.psearch("explore", "tiles", "--size", "4x4", "--memory", "128M", status=3)
        self.assertTrue(done.stdout.startswith("0 1\n1 2\n2 4\n3 10\n"))
        self.assertIn(f"out of memory at depth {len(done.stdout.splitlines())}", done.stderr)

    def test_the_wall_time_keeps_the_counts(self):
        self.psearch("explore", "tiles", "--size", "4x4", "--threads", 1, "--wall-time", "0.4s", "-o", "out", status=75)
        self.assertTrue(self.read("out").startswith("0 1\n1 2\n2 4\n3 10\n"))

    def test_a_domain_with_no_goal_state_is_refused(self):
        self.assertEqual(self.psearch("explore", TREE, status=2).stdout, "")


class Tables(TreeCase):
    def test_build_list_and_clear(self):
        self.psearch("tables", "build", "triangle", "--rows", 5, "--memory", "128M")
        self.assertIn("triangle", self.psearch("tables", "list").stdout)
        self.write("cache/notes.txt", "mine")
        self.psearch("tables", "clear")
        self.assertEqual((self.psearch("tables", "list").stdout, self.read("cache/notes.txt")), ("", "mine"))

    def test_a_build_can_be_stopped(self):
        process = self.start(arguments=("tables", "build", "tiles", "--size", "5x5", "--goal", "blank-first"))
        self.assertIn("uilding", process.stderr.readline())
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(), 75)
        self.assertIn("builds the rest", process.stderr.read())

    def test_bad_usage(self):
        for words in ["build", "list triangle", "polish", "build unlock", "build triangle --cache none"]:
            self.psearch("tables", *words.split(), status=2)


if __name__ == "__main__":
    unittest.main()
