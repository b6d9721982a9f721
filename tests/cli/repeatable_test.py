"""With one thread, `auto` makes the same decisions and so the same counts in every run, however the host treats it."""

import json
import random
import signal
import subprocess
import time
import unittest

from harness import PSEARCH, Case

# Between them they buy a perimeter, tables and move pruning, switch algorithms, and sharpen a heuristic.
BATCHES = [
    ("triangle", "--count 20000 --scramble 24"),
    ("triangle --max-cost none", "--count 40 --scramble 50"),
    ("tiles --goal blank-first --size 4x4", "--count 12 --scramble 110"),
    ("unlock", "--count 300 --pieces 6"),
]


class Repeatable(Case):
    def decisions(self, domain, stall):
        """Each result without its time. A stalled run is stopped at random, for about half of its time."""
        command = [PSEARCH, "solve", *domain.split(), self.folder / "in", "--threads", "1", "--memory", "2G",
                   "--cache", "none", "--format", "json", "--restart", "--quiet", "-o", self.folder / "out"]
        chance = random.Random(1)
        with subprocess.Popen(command) as run:
            while stall and run.poll() is None:
                for action in (signal.SIGSTOP, signal.SIGCONT):
                    run.send_signal(action)
                    time.sleep(chance.uniform(0, 0.004))
        self.assertEqual(run.returncode, 0)
        with open(self.folder / "out") as lines:
            return [{**json.loads(line), "seconds": 0} for line in lines]

    def test_a_stalled_run_repeats_the_counts_of_an_undisturbed_one(self):
        for domain, generation in BATCHES:
            with self.subTest(domain):
                self.psearch("generate", *domain.removesuffix(" --max-cost none").split(), *generation.split(), "-o", "in")
                calm, stalled = self.decisions(domain, False), self.decisions(domain, True)
                self.assertGreater(len({(result["algorithm"], result["heuristic"]) for result in calm}), 1)
                self.assertEqual(len(calm), len(stalled))
                self.assertEqual([pair for pair in zip(calm, stalled) if pair[0] != pair[1]][:1], [])


if __name__ == "__main__":
    unittest.main()
