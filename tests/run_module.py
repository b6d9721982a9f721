"""Runs one module of tests for CTest. One that ran nothing, as all its tests were skipped, ends with status 77.

With PSEARCH_NO_SKIP=1, as in CI, skipping for want of a program fails. Skipping for want of a right, such as that to make
namespaces, never does.
"""

import os
import sys
import unittest

result = unittest.main(sys.argv[1], argv=sys.argv[:1], exit=False).result
for test, reason in result.skipped:
    print(f"skipped {test}: {reason}")
lacks_program = any(reason.startswith("needs the program") for _, reason in result.skipped)
if not result.wasSuccessful() or (lacks_program and os.environ.get("PSEARCH_NO_SKIP") == "1"):
    sys.exit(1)
sys.exit(77 if len(result.skipped) >= result.testsRun else 0)
