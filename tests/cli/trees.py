"""Tests on the puzzle of tests/cluster/tree.cpp, whose answers and durations are known in advance."""

import os
import re
import signal
import subprocess
import time
from pathlib import Path

from harness import PSEARCH, ROOT, Case

TREE = str(Path(PSEARCH).parent / "tests/cluster/libtree.so")
TOOLS = ROOT / "tests/cluster/tools"
ENDLESS = 60  # a depth that no search finishes


def has_namespaces():
    probe = "unshare --net --mount --uts --ipc --pid --fork ip link add va type veth peer name vb"
    return subprocess.run(probe, shell=True, capture_output=True).returncode == 0


def children(pid):
    return [int(child) for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()]


def kill(pids):
    for pid in pids:
        try:
            os.kill(pid, signal.SIGKILL)
        except ProcessLookupError:
            pass


class TreeCase(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "tmp").mkdir()  # for what killed ranks leave behind
        scratch = str(self.folder / "tmp")
        self.environment |= {"TMPDIR": scratch, "OMPI_MCA_btl_vader_backing_directory": scratch,
                             "OMPI_MCA_btl_sm_backing_directory": scratch, "TREE_DIARY": scratch + "/diary"}

    def plant(self, trees, name="trees.txt"):
        """Writes (depth, nap) pairs as input, with ids from 1, and gives the text that solving it must print."""
        self.write(name, "".join(f"{id} {depth} {nap}\n" for id, (depth, nap) in enumerate(trees, 1)))
        return "".join(f"{depth}\n" for depth, _ in trees)

    def solve(self, *options, **keywords):
        return self.psearch("solve", TREE, "trees.txt", *options, **keywords)

    def start(self, *options, ranks=None, arguments=("solve", TREE, "trees.txt"), **keywords):
        keywords = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE} | keywords
        process = subprocess.Popen(self.command(*arguments, *options, ranks=ranks), text=True, cwd=self.folder,
                                   env=self.environment, **keywords)

        def end():
            if process.poll() is None:
                kill([*children(process.pid), process.pid])
            process.__exit__(None, None, None)

        self.addCleanup(end)
        return process

    def wait_until(self, condition, seconds=60, pause=0.03):
        deadline = time.monotonic() + seconds
        while not condition():
            self.assertLess(time.monotonic(), deadline, "waited in vain")
            time.sleep(pause)

    def so_far(self, output="out"):
        return self.psearch("results", output, status=None).stdout.splitlines()

    def finished(self, output="out"):
        return sum(line != "pending" for line in self.so_far(output))

    def take_diary(self):
        """When each id's goal was last reached, since the last call."""
        diary = self.folder / "tmp/diary"
        lines = diary.read_text().splitlines() if diary.exists() else []
        diary.unlink(missing_ok=True)
        return {int(line.split()[0]): float(line.split()[1]) for line in lines}

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def assert_refused(self, pattern, *options, **keywords):
        """One message, status 2, and no file changed."""
        before = self.files()
        done = self.solve(*options, status=2, **keywords)
        self.assertEqual(sum(bool(re.search(pattern, line)) for line in done.stderr.splitlines()), 1, done.stderr)
        self.assertEqual((done.stdout, self.files()), ("", before))
