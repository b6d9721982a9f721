"""`solve` in one process: formats, options, outputs and refusals."""

import json
import os
import pty
import signal
import subprocess
import unittest

from harness import not_under_thread_sanitizer
from trees import ENDLESS, TREE, TreeCase


class Formats(TreeCase):
    def test_text(self):
        expected = self.plant([(3, 0), (0, 0), (2, 0)])
        done = self.solve()
        self.assertEqual(done.stdout, expected)
        self.assertRegex(done.stderr, r"\Apsearch: 3 solved in .* on \d+ threads?\n\Z")
        done = self.solve("--moves", "-q", "--max-cost", 2)
        self.assertEqual((done.stdout, done.stderr), ('too difficult\n0\n2 "even" odd\\\n', ""))

    def test_json_counts_across_files_and_stdin(self):
        self.plant([(2, 0), (0, 0)])
        lines = self.solve("-", "--format", "json", "--max-cost=3", stdin="77 4 0").stdout.splitlines()
        results = [json.loads(line) for line in lines]
        self.assertEqual([(r["index"], r["id"], r["status"], r.get("cost"), r.get("moves")) for r in results],
                         [(1, "1", "solved", 2, ['"even"', "odd\\"]), (2, "2", "solved", 0, []),
                          (3, "77", "over_limit", None, None)])
        self.assertEqual(list(results[0])[-5:], ["algorithm", "heuristic", "expanded", "generated", "seconds"])

    def test_a_limit_gives_a_bound_and_the_rest_go_on(self):
        self.plant([(ENDLESS, 0), (4, 0)])
        lines = self.solve("--time-limit", 0.05, "--algorithm", "ida", "--format", "json", status=3).stdout
        first, second = map(json.loads, lines.splitlines())
        self.assertEqual((first["status"], second["cost"]), ("timeout", 4))
        self.assertIn(first["lower_bound"], range(1, ENDLESS))

    def test_only_and_shard_keep_the_indices(self):
        self.plant([(depth, 0) for depth in range(10)])
        self.assertEqual(self.solve("--only", "9-10,2,4-6,5").stdout.split(), ["1", "3", "4", "5", "8", "9"])
        lines = self.solve("--only", "2,4-6", "--shard", "1/2", "--format", "json").stdout.splitlines()
        self.assertEqual([json.loads(line)["index"] for line in lines], [5, 6])

    def test_stats(self):
        self.plant([(5, 0), (6, 0)])
        lines = self.solve("--stats", "stats.json", "--format", "json").stdout.splitlines()
        stats = json.loads(self.read("stats.json"))
        self.assertEqual((stats["instances"], stats["solved"]), (2, 2))
        self.assertEqual(stats["ranks"][0]["expanded"], sum(json.loads(line)["expanded"] for line in lines))
        self.assertLessEqual({"host", "idle_seconds", "bytes_sent", "peak_bytes"}, set(stats["ranks"][0]))

    def test_a_terminal_gets_a_bar(self):
        self.plant([(1, 0), (ENDLESS, 0)])
        self.environment["TERM"] = "xterm"
        screen, terminal = pty.openpty()
        process = self.start("--algorithm", "ida", stderr=terminal)
        shown = b""
        while b"or more" not in shown:
            shown += os.read(screen, 1000)
        process.terminate()
        self.assertRegex(shown.decode(), r"\r\[#{10}-{10}\] 1/2, .*/s, .* left, instance 2 costs \d+ or more")


class Usage(TreeCase):
    def test_help_has_examples_and_the_domains_options(self):
        self.assertRegex(self.psearch("solve", "--help", TREE).stdout, r"(?s)--time-limit.*--failing-rank.*Examples:")
        self.assertRegex(self.psearch().stdout, r"(?s)\Apsearch found 1 rank on 1 host.*Usage")

    def test_options_may_come_before_the_domain(self):
        expected = self.plant([(1, 0)])
        done = self.psearch("solve", "-q", "--failing-rank", 9, "--threads=2", "--format", "text", TREE, "trees.txt")
        self.assertEqual(done.stdout, expected)

    def test_bad_options(self):
        self.plant([(1, 0)])
        self.write("out", "earlier\n")
        for options, message in [
            ("--memory 512", "--memory: .*unit"), ("--memory 1M", "too little"), ("--wall-time 60", "unit"),
            ("--wall-time 10:00", "HH:MM:SS"), ("--threads 0", "--threads"), ("--time-limit nan", "--time-limit"),
            ("--shard 2/2", "from 0 to 1"), ("--only 2", "no instance 2"), ("--only 3-1", "--only"),
            ("--only 0", "--only"), ("--format xml", "text, json"), ("--algorithm bidirectional", "bidirectional"),
            ("--heuristic magic", "magic"), ("--max-cost -1", "--max-cost"), ("--frobnicate", "frobnicate"),
            ("missing.txt", "cannot read missing.txt"), ("tmp", "cannot read tmp"), ("--stats ./out", "same file"),
            ("--stats no/such", "cannot write no/such"), ("-o no/such", "cannot write no/such"), ("-o tmp", "folder"),
        ]:
            with self.subTest(options):
                self.assert_refused(message, "-o", "out", *options.split())
        self.assert_refused("needs -o", "--wall-time", "1-00:00:00")

    def test_bad_input_changes_nothing(self):
        self.write("trees.txt", "1 2 0\n2 99 0\n")
        self.write("out", "earlier\n")
        self.assert_refused("^trees.txt:2: instance 2: ", "-o", "out")

    def test_an_input_is_never_overwritten(self):
        self.plant([(1, 0)])
        os.symlink("trees.txt", self.folder / "soft")
        os.link(self.folder / "trees.txt", self.folder / "hard")
        for options in ["-o trees.txt", "-o soft", "-o hard", "--stats soft"]:
            self.assert_refused("also an input", *options.split())

    def test_unconnected_tasks_are_refused_once(self):
        expected = self.plant([(1, 0)])
        self.environment |= {"SLURM_STEP_NUM_TASKS": "4", "SLURM_PROCID": "0"}
        self.assert_refused("4 tasks would each do all the work")
        self.assertEqual(self.solve("--shard", "0/4").stdout, expected)
        self.environment["SLURM_PROCID"] = "1"
        done = self.solve(status=None)
        self.assertEqual(done.stdout + done.stderr, "")


class Outputs(TreeCase):
    def test_a_file_is_all_that_remains(self):
        expected = self.plant([(1, 0), (2, 0)])
        self.write("private", "earlier\n")
        os.chmod(self.folder / "private", 0o600)
        os.symlink("private", self.folder / "out")
        self.assertEqual(self.solve("-o", "out").stdout, "")
        self.assertEqual(sorted(self.files()), ["out", "private", "private.psearch-done", "trees.txt"])
        self.assertEqual((self.read("private"), (self.folder / "private").stat().st_mode & 0o777), (expected, 0o600))
        self.assertEqual(self.psearch("results", "out").stdout, expected)

    def test_devices_and_pipes(self):
        expected = self.plant([(1, 0), (2, 0)])
        self.solve("-o", "/dev/null")
        self.assertEqual(self.solve("-o", "/dev/stdout").stdout, expected)
        self.assertIn("No space left", self.solve("-o", "/dev/full", status=1).stderr)
        os.mkfifo(self.folder / "pipe")
        process = self.start("-o", "pipe")
        self.assertEqual(self.read("pipe"), expected)
        self.assertEqual((process.wait(), list(self.files())), (0, ["trees.txt"]))

    def test_results_stream_out_as_they_finish(self):
        self.plant([(2, 0), (ENDLESS, 0)])
        process = self.start("--algorithm", "ida", stdout=subprocess.PIPE)
        self.assertEqual(process.stdout.readline(), "2\n")

    @not_under_thread_sanitizer("it holds a signal back until the read returns")
    def test_ctrl_c_ends_the_wait_for_input(self):
        _, terminal = pty.openpty()
        process = self.start(arguments=("solve", TREE), stdin=terminal)
        self.assertIn("waiting for input", process.stderr.readline())
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(5), 75)


if __name__ == "__main__":
    unittest.main()
