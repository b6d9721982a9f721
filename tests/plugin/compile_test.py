"""A domain's mistakes give short compile errors that name the member."""

import os
import re
import shlex
import subprocess
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent


def compile_errors(source):
    done = subprocess.run([*shlex.split(os.environ["COMPILER"]), "-std=c++20", "-fsyntax-only", "-x", "c++", "-"],
                          input=source, capture_output=True, text=True)
    return [line for line in done.stderr.splitlines() if ": error: " in line], done.stderr


class Misuse(unittest.TestCase):
    def test_each_mistake_gives_one_error_that_names_it(self):
        source = (HERE / "members_misuse.cpp").read_text()
        expected = re.findall(r"// error: (.*)", source)
        errors, _ = compile_errors(source)
        self.assertEqual(len(errors), len(expected), "\n".join(errors))
        for text in expected:
            self.assertEqual(sum(text in error for error in errors), expected.count(text), text)

    def test_a_registered_domain_without_a_member_gives_nothing_else(self):
        source = (HERE.parents[1] / "examples/pancake/pancake.cpp").read_text().replace("is_goal", "is_sorted_stack")
        errors, everything = compile_errors(source)
        self.assertEqual(len(errors), 1, everything)
        self.assertIn("needs `bool is_goal(const State&) const`", errors[0])
        self.assertLess(len(everything.splitlines()), 20, everything)
