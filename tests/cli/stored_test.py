"""What release 0.1.0 stored still opens and resumes. Never write the files in golden/ anew: they stand for those that users have."""

import json
import shutil
import unittest
from pathlib import Path

from harness import HAS_MPI, Case

GOLDEN = Path(__file__).parent / "golden"
TILES = ("solve", "tiles", "--goal", "blank-first", GOLDEN / "boards.txt", "--heuristic", "manhattan", "--threads", 1)
LIMITED = (*TILES, "--max-cost", 52)  # the last board needs more, so its last iteration has a fixed size


class Journals(Case):
    def assert_resumes(self, journal, *command, ranks=None):
        """It has three results, and a search of the last board that was stopped within an iteration."""
        shutil.copy(GOLDEN / journal, self.folder / "out.journal")
        expected = self.psearch(*command, "--stats", "afresh").stdout
        self.psearch(*command, "-o", "out", "--stats", "resumed", "--spread", "search", ranks=ranks)
        self.assertEqual(self.read("out"), expected)
        afresh, resumed = (json.loads(self.read(name)) for name in ("afresh", "resumed"))
        self.assertEqual(resumed["resumed"], 3)
        self.assertLess(resumed["expanded"], 0.6 * afresh["expanded"])
        self.assertGreater(resumed["expanded"], 0.02 * afresh["expanded"])

    def test_of_ida(self):
        self.assert_resumes("version-1.journal", *LIMITED, "--algorithm", "ida")

    def test_of_ida_on_its_way_to_a_solution(self):
        shutil.copy(GOLDEN / "unsolved.journal", self.folder / "out.journal")
        done = self.psearch(*TILES, "--algorithm", "ida", "--moves", "-o", "out")
        self.assertIn("resuming with 3 of 4", done.stderr)
        self.assertIn("4 confirmed", self.psearch("verify", *TILES[1:5], "out", "--optimal").stdout)

    def test_of_ida_on_two_ranks(self):
        self.assert_resumes("ranks.journal", *LIMITED, "--algorithm", "ida", ranks=3 if HAS_MPI else None)

    def test_of_branch_and_bound(self):
        self.assert_resumes("dfbnb.journal", *LIMITED, "--algorithm", "dfbnb")

    def test_with_a_timeout(self):
        shutil.copy(GOLDEN / "timeouts.journal", self.folder / "out.journal")
        printed = self.psearch("results", "out", "--format", "json", status=3).stdout
        self.assertEqual(printed, (GOLDEN / "timeouts.results.json").read_text())
        same_limit = self.psearch(*LIMITED, "--algorithm", "ida", "--time-limit", 0.6, "-o", "out", status=3)
        self.assertIn("resuming with 4 of 4", same_limit.stderr)
        self.assert_resumes("timeouts.journal", *LIMITED, "--algorithm", "ida")

    def test_of_two_shards_of_three(self):
        for shard in GOLDEN.glob("shards.shard-*"):
            shutil.copy(shard, self.folder)
        self.assertEqual(self.psearch("results", "shards", status=75).stdout, (GOLDEN / "shards.results.json").read_text())
        command = ("solve", "unlock", GOLDEN / "blocks.txt", "-o", "shards", "--format", "json", "--shard")
        self.assertIn("resuming with 3 of 3", self.psearch(*command, "0/3").stderr)
        self.psearch(*command, "1/3")
        self.psearch("results", "shards", "-o", "shards")
        self.assertIn("7 replayed", self.psearch("verify", "unlock", GOLDEN / "blocks.txt", "shards", "--optimal").stdout)


if __name__ == "__main__":
    unittest.main()
