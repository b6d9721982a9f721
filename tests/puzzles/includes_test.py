"""The built-in domains use only those headers of the engine that a third party may."""

import re
import unittest
from pathlib import Path

PUZZLES = Path(__file__).resolve().parents[2] / "puzzles"
PUBLIC = re.compile(r"psearch/(\w+\.hpp|domain/.*|base/.*|heuristics/move_pruning\.hpp)")


class Includes(unittest.TestCase):
    def test_only_public_headers(self):
        included = [(str(file.relative_to(PUZZLES)), header) for file in PUZZLES.rglob("*.?pp")
                    for header in re.findall(r'#include [<"](psearch/[^>"]+)', file.read_text())]
        self.assertIn(("unlock/unlock.cpp", "psearch/psearch.hpp"), included)
        self.assertEqual([(file, header) for file, header in included if not PUBLIC.fullmatch(header)], [])
