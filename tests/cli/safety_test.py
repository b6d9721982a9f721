"""Slips and mishaps that must cost no data."""

import json
import signal
import subprocess
import unittest

from trees import ENDLESS, TREE, TreeCase

IDA = ("--algorithm", "ida", "--threads", 1)
BRIEFLY = ("-o", "out", "--time-limit", 0.02, *IDA)


class Journals(TreeCase):
    def test_a_requeued_job_does_not_restart_again(self):
        self.plant([(2, 0), (ENDLESS, 0)])
        options = ("-o", "out", "--restart", "--wall-time", "0.4s", *IDA)
        self.assertIn("without --restart goes on", self.solve(*options, status=75).stderr)
        self.environment["SLURM_RESTART_COUNT"] = "1"
        self.assertIn("resuming with 1 of 2", self.solve(*options, status=None).stderr)

    def test_restart_removes_only_journals(self):
        self.plant([(1, 0)])
        for name in ("out.journal", "out.shard-0-of-2"):
            self.write(name, "mine\n")
            self.assert_refused(f"{name} is in the way", "-o", "out", "--restart")
            (self.folder / name).unlink()

    def test_are_as_private_as_the_output(self):
        self.plant([(ENDLESS, 0)])
        (self.folder / self.write("out", "")).chmod(0o600)
        for name, options in [("out.journal", ()), ("out.shard-0-of-1", ("--shard", "0/1", "--restart"))]:
            self.solve(*BRIEFLY, *options, status=3)
            self.assertEqual((self.folder / name).stat().st_mode & 0o777, 0o600)

    def test_a_proved_answer_outranks_a_timeout(self):
        self.plant([(2, 100), (ENDLESS, 0)])
        self.solve(*BRIEFLY, status=3)
        self.solve(*BRIEFLY, "--time-limit", 1, status=3)
        self.assertNotIn("2 of 2", self.solve(*BRIEFLY, "--moves", status=3).stderr)
        self.assertEqual(self.so_far(), ["2", "timeout"])
        self.solve(*BRIEFLY, status=3)
        self.assertEqual(self.read("out"), "2\ntimeout\n")

    def test_a_live_run_shows_other_hosts_signs_of_life(self):
        self.plant([(1, 0), (ENDLESS, 0)])
        self.start("-o", "out", *IDA)
        self.wait_until(lambda: self.finished() == 1)
        signature = self.read("out.journal.lock")
        self.wait_until(lambda: self.read("out.journal.lock") != signature, 20)

    def test_a_run_that_lost_its_lease_leaves_its_successor_alone(self):
        self.plant([(1, 0), (2, 600)])
        process = self.start("-o", "out", *IDA)
        self.wait_until(lambda: (self.folder / "out.journal").exists())
        process.send_signal(signal.SIGSTOP)
        successor = ("out.journal.lock", "out.psearch-draft", "out.journal")
        for name in successor:
            (self.folder / name).unlink()
            self.write(name, "theirs")
        process.send_signal(signal.SIGCONT)
        self.assertEqual(process.wait(), 1)
        self.assertEqual([self.read(name) for name in successor], ["theirs"] * 3)
        self.assertNotIn("out", self.files())

    def test_a_wall_time_that_is_not_heeded_fails_without_progress(self):
        self.plant([(1, 30000)])
        self.assertIn("no progress saved", self.solve("-o", "out", "--wall-time", "0.2s", *IDA, status=1).stderr)


class Outputs(TreeCase):
    def setUp(self):
        super().setUp()
        self.plant([(1, 0), (2, 0)])

    def shell(self, words):
        command = ["sh", "-c", f'"$@" {words}', "sh", *self.command("solve", TREE, "trees.txt")]
        return subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True).returncode

    def test_stdout_and_stderr_under_other_names(self):
        self.write("log", "earlier\n")
        self.assertEqual((self.shell("-o /proc/self/fd/1 >>log"), self.read("log")), (0, "earlier\n1\n2\n"))
        self.assertEqual(self.shell("--stats /dev/stderr 2>log"), 0)
        stats, summary = self.read("log").splitlines()
        self.assertEqual(json.loads(stats)["solved"], 2)
        self.assertIn("2 solved", summary)
        self.assertEqual(self.shell("--stats out >out"), 2)

    def test_slips_are_refused(self):
        self.assert_refused("empty", "-o", "")
        self.assert_refused("expected a file", "-o", "--moves")
        self.assert_refused("expected a file", "--stats", "-q")
        self.assert_refused("needs -o", "-o", "/dev/null", "--wall-time", "1h")
        self.psearch("generate", "unlock", "--count", 0, status=2)

    def test_a_signal_leaves_no_draft(self):
        process = self.start(arguments=("generate", "triangle", "--count", 10**9, "-o", "boards"))
        self.wait_until(lambda: any(draft.stat().st_size for draft in self.folder.glob("boards*")))
        process.terminate()
        self.assertEqual((process.wait(), list(self.files())), (-signal.SIGTERM, ["trees.txt"]))

    def test_each_task_of_a_plain_srun_runs_its_command(self):
        self.environment |= {"SLURM_STEP_NUM_TASKS": "4", "SLURM_PROCID": "1"}
        self.assertIn("1 wrong", self.psearch("verify", TREE, "trees.txt", self.write("out", "1\n2 x y\n"), status=1).stdout)


if __name__ == "__main__":
    unittest.main()
