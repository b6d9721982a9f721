"""The jobs of examples/slurm under a real, throw-away Slurm. It takes minutes, so it runs only with TEST_SLURM=1."""

import os
import subprocess
import sys
import unittest

from harness import PSEARCH, ROOT
from trees import TOOLS, TREE, TreeCase

INSIDE = os.environ.get("TEST_SLURM") == "inside"
LAUNCHERS = ("srun --mpi=pmix", "mpirun")


@unittest.skipUnless(os.environ.get("TEST_SLURM") == "1", "needs TEST_SLURM=1")
class Cluster(unittest.TestCase):
    def test_examples(self):
        subprocess.run([TOOLS / "one-node-slurm", sys.executable, "-B", __file__, "-v", "Examples"], check=True,
                       env={**os.environ, "TEST_SLURM": "inside"})


@unittest.skipUnless(INSIDE, "runs within Cluster")
class Examples(TreeCase):
    def slurm(self, *command, **variables):
        return subprocess.run(command, cwd=self.folder, env=self.environment | variables, text=True, check=True,
                              capture_output=True).stdout

    def submit(self, example, launcher, **variables):
        for name in ("out", "log"):
            (self.folder / name).unlink(missing_ok=True)
        return self.slurm("sbatch", "--parsable", "--output=log", "--open-mode=append",
                          ROOT / f"examples/slurm/{example}.sbatch", TREE, "trees.txt", "-o", "out",
                          PSEARCH=PSEARCH, LAUNCHER=launcher, **variables).strip()

    def wait_for_jobs(self):
        self.wait_until(lambda: not self.slurm("squeue", "--noheader"), 300)

    def test_plain_and_hybrid(self):
        expected = self.plant([(i % 5, 1) for i in range(500)])
        for example, ranks in [("mpi", 8), ("hybrid", 2)]:
            for launcher in ("srun --mpi=pmix", f"mpirun -n {ranks}"):
                self.submit(example, launcher)
                self.wait_for_jobs()
                self.assertIn(f"of {ranks} ranks", self.read("log"))
                self.assertEqual(self.read("out"), expected)

    def test_array(self):
        expected = self.plant([(i % 5, 1) for i in range(500)])
        for launcher in ("", *LAUNCHERS):
            self.submit("array", launcher)
            self.wait_for_jobs()
            self.assertEqual(self.psearch("results", "out").stdout, expected, self.read("log"))
            for shard in self.folder.glob("out.shard-*"):
                shard.unlink()

    def test_cancel(self):
        expected = self.plant([(1, 20)] * 1500)
        for launcher in LAUNCHERS:
            job = self.submit("mpi", launcher)
            self.wait_until(lambda: self.finished() > 0)
            self.slurm("scancel", job)
            self.wait_for_jobs()
            self.assertIn("pending", self.so_far())
            self.submit("mpi", launcher)
            self.wait_for_jobs()
            self.assertIn("resuming", self.read("log"))
            self.assertEqual(self.read("out"), expected)

    def test_requeue(self):
        expected = self.plant([(1, 20)] * 1000)
        for launcher in LAUNCHERS:
            self.submit("requeue", launcher, WALL_TIME="4s")
            self.wait_for_jobs()
            self.assertRegex(self.read("log"), "(?s)stopped by --wall-time.*resuming")
            self.assertEqual(self.read("out"), expected)

    def test_plain_srun_is_refused(self):
        self.plant([(1, 0)])
        done = subprocess.run(["srun", "-n", "4", *self.command("solve", TREE, "trees.txt")], cwd=self.folder,
                              capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout, done.stderr.count("srun --mpi=pmix")), (2, "", 1))


if __name__ == "__main__":
    unittest.main()
