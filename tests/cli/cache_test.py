"""The table cache as a cluster uses it: shared by ranks and runs, full, and changed under their feet."""

import os
import re
import resource
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import PSEARCH, SANITIZED, needs_mpi, needs_programs, not_under_thread_sanitizer
from trees import TreeCase

TILES = ("tiles", "--size", "4x4", "--goal", "blank-first")
LARGE = ("--heuristic", "large", "--threads", 1)


def cpu_seconds(pid):
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


class CacheCase(TreeCase):
    def setUp(self):
        super().setUp()
        self.cache = self.folder / "cache"
        self.psearch("generate", *TILES, "--count", 16, "--scramble", 30, "-o", "boards")
        self.expected = self.psearch("solve", *TILES, "boards", "--heuristic", "manhattan").stdout

    def solving(self, *options):
        return ("solve", *TILES, "boards", *options)

    def start_building(self):
        """A run that is in the middle of building a large table."""
        builder = self.start(arguments=("tables", "build", *TILES, *LARGE))
        self.wait_until(lambda: list(self.cache.glob("*.table")), pause=0.001)  # the first of three
        begun = cpu_seconds(builder.pid)
        self.wait_until(lambda: cpu_seconds(builder.pid) > begun + 0.015, pause=0.001)
        return builder


class Waiting(CacheCase):
    def test_for_a_suspended_builder_is_announced_and_ends(self):
        builder = self.start_building()
        builder.send_signal(signal.SIGSTOP)
        done = self.psearch(*self.solving(*LARGE))
        self.assertEqual(done.stdout, self.expected)
        self.assertRegex(done.stderr, f"(?s)not waiting for process {builder.pid} ")
        builder.send_signal(signal.SIGCONT)
        self.assertEqual(builder.wait(), 0)

    def test_for_a_killed_builder_ends_and_leaves_no_shared_memory(self):
        builder = self.start_building()
        builder.send_signal(signal.SIGSTOP)
        waiter = self.start(arguments=self.solving("--heuristic", "large", "-o", "out"))
        time.sleep(1)
        builder.kill()
        self.assertEqual((waiter.wait(), self.read("out")), (0, self.expected))
        makers = {line.split()[4] for line in Path("/proc/sysvipc/shm").read_text().splitlines()}
        self.assertFalse(makers & {str(builder.pid), str(waiter.pid)})

    @needs_programs("strace")
    def test_says_so_and_leaves_the_file_server_alone(self):
        builder = self.start_building()
        builder.send_signal(signal.SIGSTOP)
        traced = ["strace", "-f", "-o", "trace", "-e", "trace=%file", *self.command(*self.solving("--heuristic", "large"))]
        log = subprocess.run(["timeout", "30", *traced], cwd=self.folder, env=self.environment, capture_output=True, text=True).stderr
        self.assertIn(f"psearch: waiting for process {builder.pid} ", log)
        self.assertIn(self.read("trace").count(str(self.cache)), range(1, 200))


class Sharing(CacheCase):
    @needs_mpi
    def test_a_host_builds_a_table_once_even_if_it_cannot_be_stored(self):
        def processor_time(*options, ranks):
            before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
            done = self.psearch(*self.solving(*LARGE, "--spread", "search", "--only", 1, *options), ranks=ranks)
            self.assertEqual(done.stdout, self.expected.splitlines(True)[0])
            return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before, done.stderr

        one_build, _ = processor_time("--cache", "none", ranks=None)
        full, log = processor_time("--cache-limit", "1K", ranks=8)
        self.assertIn("cannot store tables in", log)
        none, _ = processor_time("--cache", "none", ranks=8)
        self.assertLess(max(full, none), 4 * one_build)  # it would be 8 times

    def survives(self, mishap):
        self.psearch("tables", "build", *TILES, "--heuristic", "medium")
        self.psearch("generate", *TILES, "--count", 150, "-o", "boards")
        process = self.start(arguments=self.solving("--heuristic", "medium", "--threads", 1, "--moves", "-o", "out"))
        self.wait_until(lambda: self.finished() > 0)
        process.send_signal(signal.SIGSTOP)
        self.assertLess(self.finished(), 150)
        mishap()
        process.send_signal(signal.SIGCONT)
        self.assertEqual(process.wait(), 0)
        self.psearch("verify", *TILES, "boards", "out", "--optimal")

    def test_a_table_in_use_survives_eviction(self):
        self.survives(lambda: self.psearch("tables", "clear"))

    @unittest.skipIf(SANITIZED, "a sanitizer must be loaded first")
    def test_so_it_does_on_nfs(self):
        # Truncating a mapped file does here what removing it on another host does there.
        self.environment["LD_PRELOAD"] = str(Path(PSEARCH).parent / "tests/cli/libpretend_nfs.so")
        self.survives(lambda: [os.truncate(table, 0) for table in self.cache.iterdir()])

    def test_using_a_table_changes_only_its_place_in_the_order(self):
        for heuristic, age in [("small", 2000), ("medium", 1000)]:
            before = set(self.cache.glob("*"))
            self.psearch("tables", "build", *TILES, "--heuristic", heuristic)
            for table in set(self.cache.iterdir()) - before:
                os.utime(table, (time.time() - age * 3600,) * 2)
        stamps = lambda: {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in self.cache.iterdir()}
        order = lambda: self.psearch("tables", "list").stdout.splitlines()
        before, oldest = stamps(), order()[:4]
        self.assertEqual(self.psearch(*self.solving("--heuristic", "small")).stdout, self.expected)
        self.assertEqual((stamps(), set(order()[-4:])), (before, set(oldest)))


class Building(CacheCase):
    def refusal(self, *options, **keywords):
        return self.psearch("tables", "build", *TILES, *options, status=1, **keywords).stderr

    @not_under_thread_sanitizer("LLVM's OpenMP, which it needs, crashes under a limit on file sizes")
    def test_fails_if_it_cannot_store(self):
        self.assertRegex(self.refusal("--heuristic", "medium", "--cache-limit", "1M"), r"they take [\d.]+M, and --cache-limit is 1.0M")
        self.assertIn("cannot store tables in boards/", self.refusal("--heuristic", "small", "--cache", "boards/cache"))
        self.assertIn("--cache-limit is 3.0M", self.refusal("--memory", "100M", "--cache-limit", "3M", "--cache", "other"))
        full_disk = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
        self.assertIn("File too large", self.refusal("--heuristic", "small", preexec_fn=full_disk))
        self.assertEqual(list(self.cache.iterdir()), [])

    @unittest.skipIf(SANITIZED, "a sanitizer has needs of its own")
    def test_says_how_much_memory_it_lacks(self):
        little = 18
        lacking = float(re.search(r"needs ([\d.]+)M more memory", self.refusal(*LARGE, "--memory", f"{little}M"))[1])
        self.refusal(*LARGE, "--memory", f"{little + lacking / 3}M")
        self.psearch("tables", "build", *TILES, *LARGE, "--memory", f"{little + lacking}M")

    @unittest.skipIf(len(os.sched_getaffinity(0)) < 2, "needs two cores")
    def test_pins_no_thread_under_openmps_variables(self):
        self.psearch("generate", *TILES, "--count", 3000, "-o", "boards")
        for variable in ({"OMP_PROC_BIND": "true"}, {"OMP_PLACES": "threads"}):
            self.environment |= variable
            process = self.start(arguments=self.solving("--heuristic", "medium", "--cache", "none", "--threads", 2),
                                 stdout=subprocess.PIPE)
            process.stdout.readline()
            threads = [int(task.name) for task in Path(f"/proc/{process.pid}/task").iterdir()]
            self.assertEqual([os.sched_getaffinity(thread) for thread in threads], [os.sched_getaffinity(0)] * len(threads))
            process.kill()
            del self.environment[next(iter(variable))]


if __name__ == "__main__":
    unittest.main()
