"""KILL at random moments. KILL_ROUNDS=200 makes it a soak test, and KILL_SEED varies it."""

import os
import random
import subprocess
import time
import unittest
from pathlib import Path

from harness import HAS_MPI
from trees import TreeCase, children, kill

ROUNDS = int(os.environ.get("KILL_ROUNDS", "4"))


class Kills(TreeCase):
    def outlast(self, process):
        try:
            process.communicate(timeout=20)
        except subprocess.TimeoutExpired:
            # Open MPI 4's mpirun can hang by itself after a rank dies. No rank may.
            states = [Path(f"/proc/{pid}/stat").read_text().split()[2] for pid in children(process.pid)]
            self.assertEqual(set(states) - {"Z"}, set())
            print("mpirun hung with no rank left")
            process.kill()
            process.communicate(timeout=20)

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
                workers = children(process.pid)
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
        self.assertEqual((self.read("out"), sorted(self.files())), (expected, ["out", "trees.txt"]))
        print(f"{killed} kills over {completed + 1} batches; the oldest lost result was {worst_loss:.3f} s old")


if __name__ == "__main__":
    unittest.main()
