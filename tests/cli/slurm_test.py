"""psearch under a real, throw-away Slurm: the jobs of examples/slurm, and steps as sites configure them."""

import json
import os
import subprocess
import sys
import unittest

from harness import PSEARCH, ROOT, needs_open_mpi, needs_programs
from trees import TOOLS, TREE, TreeCase, has_namespaces

LAUNCHERS = ("srun --mpi=pmix", "mpirun")


def load_tests(loader, tests, pattern):
    """The other classes run within the clusters that this one starts."""
    return loader.loadTestsFromTestCase(Clusters)


@needs_programs("slurmctld", "slurmd", "munged", "srun")
@needs_open_mpi
@unittest.skipUnless(has_namespaces(), "needs the right to make namespaces")
class Clusters(unittest.TestCase):
    def within(self, cluster, *cases):
        subprocess.run([TOOLS / cluster, sys.executable, "-B", __file__, "-v", *cases], check=True)

    def test_one_node(self):
        self.within("one-node-slurm", "Examples", "Steps")

    def test_two_nodes(self):
        self.within("two-node-slurm", "TwoNodes")


class SlurmCase(TreeCase):
    def slurm(self, *command, **variables):
        return subprocess.run(command, cwd=self.folder, env=self.environment | variables, text=True, check=True,
                              capture_output=True).stdout

    def submit(self, example, launcher, *options, options_of_solve=(), **variables):
        for name in ("out", "log"):
            (self.folder / name).unlink(missing_ok=True)
        return self.slurm("sbatch", "--parsable", "--output=log", "--open-mode=append", *options,
                          ROOT / f"examples/slurm/{example}.sbatch", TREE, "trees.txt", "-o", "out", *options_of_solve,
                          PSEARCH=PSEARCH, LAUNCHER=launcher, **variables).strip()

    def wait_for_jobs(self):
        self.wait_until(lambda: not self.slurm("squeue", "--noheader"), 300)


class Examples(SlurmCase):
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
        expected = self.plant([(1, 20)] * 1000)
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


class Steps(SlurmCase):
    def srun(self, *words, script=None, **keywords):
        """A script has psearch as "$@", and its task's number as $TASK."""
        if script:
            words = (*words, "bash", "-c", "TASK=$SLURM_PROCID; " + script, "bash", PSEARCH)
        keywords = {"stdin": subprocess.DEVNULL} | keywords
        return subprocess.run(["srun", *map(str, words)], cwd=self.folder, env=self.environment, capture_output=True,
                              text=True, timeout=60, **keywords)

    def interactively(self, commands, *options):
        """Types the commands into the shell of `srun --pty`."""
        terminal, its_end = os.openpty()
        with subprocess.Popen(["timeout", "--foreground", "60", "srun", "--pty", "--overlap", *options, "bash", "--norc"], cwd=self.folder,
                              env=self.environment, stdin=its_end, stdout=its_end, stderr=its_end, start_new_session=True) as shell:
            os.close(its_end)
            os.read(terminal, 1)  # the prompt
            os.write(terminal, f"{commands}; exit 0\n".encode())
            self.assertEqual(shell.wait(), 0)
        os.close(terminal)

    def test_plain_srun_is_refused_in_every_task(self):
        self.plant([(1, 0)])
        done = self.srun("-n", 4, script=f'"$@" solve {TREE} trees.txt; echo $?')
        self.assertEqual((done.stdout, done.stderr.count("srun --mpi=pmix")), ("2\n" * 4, 1))

    def test_a_large_input_on_stdin(self):
        self.write("trees.txt", "1000000 1 0\n" * 400_000)
        del self.environment["TREE_DIARY"]
        with open(self.folder / "trees.txt") as trees:
            done = self.srun("--mpi=pmix", "-n", 3, *self.command("solve", TREE, "-o", "out"), stdin=trees)
        self.assertEqual((done.returncode, self.read("out") == "1\n" * 400_000), (0, True), done.stderr)

    def test_where_pmix_is_the_default_each_task_runs_its_own_command(self):
        self.environment["SLURM_MPI_TYPE"] = "pmix"
        self.plant([(1, 0)])
        self.write("answers-0", "1\n")
        self.write("answers-1", "1 x\n")
        self.assertEqual(self.srun("-n", 2, script=f'"$@" verify {TREE} trees.txt answers-$TASK').returncode, 1)
        self.srun("-n", 2, script='"$@" generate unlock --seed $TASK > blocks-$TASK')
        self.assertEqual(self.read("blocks-1"), self.psearch("generate", "unlock", "--seed", 1).stdout)

    def test_where_pmix_is_the_default_each_task_may_have_a_shard(self):
        self.environment["SLURM_MPI_TYPE"] = "pmix"
        expected = self.plant([(i % 5, 1) for i in range(30)])
        done = self.srun("-n", 3, script=f'"$@" solve {TREE} trees.txt -o out --shard $TASK/3')
        self.assertEqual((done.returncode, self.psearch("results", "out").stdout), (0, expected), done.stderr)
        done = self.srun("-n", 3, *self.command("solve", TREE, "trees.txt", "-o", "joint", "--shard", "0/3"))
        self.assertIn("of 3 ranks", done.stderr)

    def test_where_pmix_is_the_default_a_task_may_solve_twice(self):
        self.environment["SLURM_MPI_TYPE"] = "pmix"
        self.plant([(2, 0)])
        twice = f'"$@" solve {TREE} trees.txt && "$@" solve {TREE} trees.txt'
        self.assertEqual(self.srun("-n", 1, script=twice).stdout, "2\n" * 2)
        self.assertEqual(self.srun("-n", 2, script="export PSEARCH_MPI=off; " + twice).stdout, "2\n" * 4)

    def test_every_task_of_one_job_gets_its_status(self):
        self.plant([(1, 0), (2, -1)])
        done = self.srun("--mpi=pmix", "-n", 3, script=f'"$@" solve {TREE} trees.txt -o out; echo $?')
        self.assertEqual(done.stdout, "1\n" * 3)

    def test_in_an_interactive_step(self):
        self.plant([(2, 0)])
        solve = f"{PSEARCH} solve {TREE} trees.txt"
        self.interactively(f"{solve} > alone; srun --overlap -n 4 {solve} > copies 2> log; echo $? > status; "
                           f"srun --overlap --mpi=pmix -n 4 {solve} > joint", "-n", "4")
        self.assertEqual([self.read(name) for name in ("alone", "copies", "status", "joint")], ["2\n", "", "2\n", "2\n"])
        self.assertIn("4 tasks would each do all the work", self.read("log"))
        self.interactively(f"{solve} > first; {solve} > second", "-n", "4", "--mpi=pmix")
        self.assertEqual([self.read("first"), self.read("second")], ["2\n", "2\n"])


class TwoNodes(SlurmCase):
    def test_hybrid_under_mpirun_gives_both_nodes_all_that_they_were_granted(self):
        expected = self.plant([(i % 5, 1) for i in range(100)])
        self.write("launch", '#!/bin/bash\nmpirun sh -c \'echo $SLURM_CPUS_ON_NODE >> cores\' && mpirun "$@"\n')
        (self.folder / "launch").chmod(0o755)
        self.submit("hybrid", "./launch", "--nodes=2", "--ntasks=8", options_of_solve=("--stats", "stats"))
        self.wait_for_jobs()
        self.assertEqual((self.read("out"), self.read("cores")), (expected, "16\n" * 8), self.read("log"))
        self.assertEqual({rank["host"] for rank in json.loads(self.read("stats"))["ranks"]}, {"node1", "node2"})


if __name__ == "__main__":
    unittest.main()
