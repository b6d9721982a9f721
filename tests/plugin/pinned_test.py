"""The expansions of each algorithm on a few instances of each domain, so that an unintended change to a search shows.

With a named algorithm and heuristic, one thread repeats its counts exactly. After a change that is meant to alter them,
PIN=1 prints the new table; say in the commit why they changed.
"""

import json
import os
import unittest
from pathlib import Path

from harness import Case
from plugins import plugin

PINNED = Path(__file__).with_name("pinned_expansions.txt")
BLIND = ["bfs none", "bidirectional none"]


def guided(*heuristics):
    return [f"{algorithm} {heuristic}" for algorithm in ("astar", "ida", "dfbnb") for heuristic in heuristics]


# The domain, how its three instances are generated, and the methods.
CASES = [
    ("tiles --goal blank-first --size 3x3", "", BLIND + guided("manhattan")),
    ("tiles --goal blank-last --size 4x4", "--scramble 50", guided("manhattan", "small", "large")),
    ("triangle --rows 5", "--scramble 20", BLIND + guided("small")),
    ("triangle --rows 6", "--scramble 30", guided("manhattan", "small")),
    ("unlock --pieces 3", "", ["bfs none"] + guided("pairs")),
    ("unlock --pieces 5", "", guided("pairs", "plans")),
    ("pancake --size 8", "", BLIND + guided("gap")),
    ("yard", "", ["bfs none"] + guided("misplaced")),
]


class Pinned(Case):
    def rows(self, domain, generation, methods):
        name, *options = domain.split()
        words = [plugin(name) if name in ("pancake", "yard") else name, *options]
        self.psearch("generate", *words, *generation.split(), "--count", 3, "--seed", 11, "-o", "in")
        for method in methods:
            algorithm, heuristic = method.split()
            done = self.psearch("solve", *words, "in", "--algorithm", algorithm, "--heuristic", heuristic, "--threads", 1,
                                "--memory", "2G", "--max-cost", "none", "--format", "json")
            results = [json.loads(line) for line in done.stdout.splitlines()]
            yield f"{domain}, {method}: " + ", ".join(f"{r.get('cost', -1)} in {r['expanded']}" for r in results)

    def test_costs_and_expansions(self):
        rows = [row for case in CASES for row in self.rows(*case)]
        if os.environ.get("PIN"):
            print(*rows, sep="\n")
        self.maxDiff = None
        self.assertEqual(rows, PINNED.read_text().splitlines())


if __name__ == "__main__":
    unittest.main()
