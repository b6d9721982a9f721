"""KILL at random moments. KILL_ROUNDS=200 makes it a soak test, and KILL_SEED varies it."""

import contextlib
import os
import random
import subprocess
import time
import unittest
from pathlib import Path

from harness import HAS_MPI, PSEARCH, needs_mpi
from trees import ENDLESS, TreeCase, kill

ROUNDS = int(os.environ.get("KILL_ROUNDS", "4"))


class Kills(TreeCase):
    def tearDown(self):
        kill(self.ranks_alive())

    def ranks_alive(self):
        """Found by their folder, since a rank whose launcher is dead is no longer its child."""
        alive = []
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):  # it has ended, or is someone else's
                if (process / "cwd").samefile(self.folder) and (process / "exe").samefile(PSEARCH):
                    alive.append(int(process.name))
        return alive

    def outlast(self, process):
        """No rank may survive another, or the launcher. Open MPI 4's mpirun may hang by itself, and is then killed."""
        self.wait_until(lambda: not self.ranks_alive(), 30)
        try:
            process.wait(timeout=5)
        except subprocess.TimeoutExpired:
            print("mpirun hung with no rank left")
            process.kill()
            process.wait()

    @needs_mpi
    def test_no_rank_outlives_a_killed_one_or_the_launcher(self):
        self.plant([(1, 0), *[(ENDLESS, 0)] * 3])
        for victim in ("rank", "launcher"):
            process = self.start("-o", victim, "--algorithm", "ida", ranks=3)
            self.wait_until(lambda: self.finished(victim) == 1)
            self.assertEqual(len(self.ranks_alive()), 3)
            kill([process.pid if victim == "launcher" else self.ranks_alive()[-1]])
            self.outlast(process)

    def test_lose_next_to_nothing(self):
        dice = random.Random(os.environ.get("KILL_SEED", "1"))
        # A few searches are long enough to leave checkpoints.
        trees = [(23, 0) if dice.random() < 0.002 else (dice.randrange(1, 5), dice.randrange(4)) for _ in range(2000)]
        expected = self.plant(trees)
        options = ("-o", "out", "--algorithm", "ida", "--threads", 1)
        worst_loss = completed = killed = 0
        kept = set()

        while killed < ROUNDS:
            ranks = dice.choice([None, 2, 3, 5, 8]) if HAS_MPI else None
            process = self.start(*options, ranks=ranks)
            if dice.random() < 0.75:  # the other kills may hit the launch or the recovery
                self.wait_until(lambda: (self.folder / "tmp/diary").exists() or process.poll() is not None)
            time.sleep(dice.uniform(0, 3 if killed % 8 == 0 else 0.6))
            if process.poll() is None:
                workers = self.ranks_alive()
                kill([dice.choice(workers)] if workers and dice.random() < 0.5 else [*workers, process.pid])
                killed += 1
            killed_at = time.time()
            self.outlast(process)

            reached = self.take_diary()
            self.assertFalse(kept & set(reached), "finished instances were solved again")
            lines = self.so_far()
            for line, answer in zip(lines, expected.split()):
                self.assertIn(line, (answer, "pending"))
            now_kept = {id for id, line in enumerate(lines, 1) if line != "pending"}
            self.assertLessEqual(kept, now_kept)
            kept = now_kept
            worst_loss = max([worst_loss, *(killed_at - when for id, when in reached.items() if id not in kept)])
            self.assertLess(worst_loss, 2)

            if "out" in self.files() and "out.journal" not in self.files():
                self.assertEqual(self.read("out"), expected)
                (self.folder / "out").unlink()
                kept = set()
                completed += 1

        self.solve(*options[:-1], 8)
        self.assertEqual((self.read("out"), sorted(self.files())), (expected, ["out", "out.psearch-done", "trees.txt"]))
        print(f"{killed} kills over {completed + 1} batches; the oldest lost result was {worst_loss:.3f} s old")


if __name__ == "__main__":
    unittest.main()
