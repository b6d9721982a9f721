"""What the tests of the program share. By hand: PSEARCH=build/release/psearch python3 tests/cli/NAME_test.py"""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

PSEARCH = str(Path(os.environ["PSEARCH"]).resolve())
ROOT = Path(__file__).resolve().parents[2]

# Root, more ranks than cores, and a quick start, for Open MPI 4 and 5.
MPI_ENVIRONMENT = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "OMPI_MCA_pml": "ob1",
}

HAS_MPI = bool(shutil.which("mpirun")) and b"without MPI" not in subprocess.check_output([PSEARCH, "--version"])
needs_mpi = unittest.skipUnless(HAS_MPI, "needs the program mpirun, and a build with MPI")
HAS_OPEN_MPI = HAS_MPI and b"Open" in subprocess.check_output(["mpirun", "--version"]).partition(b"\n")[0]
needs_open_mpi = unittest.skipUnless(HAS_OPEN_MPI, "is about Open MPI")
SANITIZED = any(name in Path(PSEARCH).read_bytes() for name in (b"__asan_init", b"__tsan_init"))


def needs_programs(*names):
    missing = [name for name in names if not shutil.which(name, path=os.environ["PATH"] + ":/usr/sbin")]
    return unittest.skipIf(missing, f"needs the program {' and '.join(missing)}")


def not_under_thread_sanitizer(reason):
    return unittest.skipIf("TSAN_OPTIONS" in os.environ, reason)


class Case(unittest.TestCase):
    """Each test works in a folder of its own, `self.folder`, with an empty table cache."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="psearch-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {**os.environ, **MPI_ENVIRONMENT, "PSEARCH_CACHE": str(self.folder / "cache")}

    def write(self, name, content):
        """Makes a file of text or bytes, and gives its name."""
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def read(self, name):
        return (self.folder / name).read_text()

    def command(self, *arguments, ranks=None):
        return [*(["mpirun", "-n", str(ranks)] if ranks else []), PSEARCH, *map(str, arguments)]

    def psearch(self, *arguments, ranks=None, stdin="", status=0, **options):
        """Runs the program, checks its exit status unless `status` is None, and gives the CompletedProcess."""
        done = subprocess.run(self.command(*arguments, ranks=ranks), input=stdin, capture_output=True, text=True,
                              cwd=self.folder, env=self.environment, timeout=120, **options)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stderr)
        return done
