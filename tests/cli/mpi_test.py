"""The program under a real mpirun, on one host and on two."""

import json
import os
import shutil
import signal
import subprocess
import unittest

from harness import PSEARCH, SANITIZED, needs_mpi, needs_open_mpi
from trees import ENDLESS, TOOLS, TREE, TreeCase, has_namespaces

MIXED = [(i * 7 % 9, 1 if i % 50 == 0 else 0) for i in range(1000)]


@needs_mpi
class OneHost(TreeCase):
    def test_any_number_of_ranks_and_instances(self):
        for ranks, count, spread in [(1, 1000, "auto"), (3, 1000, "batch"), (8, 1000, "auto"), (8, 2, "auto"),
                                     (3, 20, "search")]:
            expected = self.plant(MIXED[:count])
            self.assertEqual(self.solve("--spread", spread, "--stats", "stats", ranks=ranks).stdout, expected)
            self.assertEqual(len(json.loads(self.read("stats"))["ranks"]), ranks)
        self.assertEqual(self.psearch("solve", "triangle", self.write("none", "0\n"), ranks=3).stdout, "")

    def test_all_is_said_once(self):
        self.assertEqual(self.psearch(ranks=3).stdout.count("found 3 ranks on 1 host"), 1)
        self.assertEqual(self.psearch("--version", ranks=3).stdout.count("psearch"), 1)
        self.write("trees.txt", "1 2 0\n2 99 0\n")
        self.assert_refused("trees.txt:2: instance 2: ", "-o", "out", ranks=3)
        self.plant(MIXED)
        self.assert_refused("--threads: ", "--threads", 0, ranks=3)
        self.assert_refused("cannot write", "-o", "no/such", ranks=3)

    def test_a_rank_that_fails_ends_the_job_with_one_message(self):
        self.plant([(12, 5)] * 200)
        for spread, blame in [("batch", r"rank 2 on \S+: "), ("search", "")]:
            done = self.solve("--failing-rank", 2, "--spread", spread, "--algorithm", "bfs", ranks=3, status=1)
            self.assertEqual(done.stderr.count("the tree fell"), 1)
            self.assertRegex(done.stderr, f"psearch: {blame}the tree fell")

    def test_a_plug_in_that_is_missing_or_different(self):
        self.plant(MIXED)
        shutil.copy(TREE, self.folder / "other.so")
        with open(self.folder / "other.so", "ab") as file:
            file.write(b"\0")
        for plug_in, message in [("./other.so", "another build"), ("./missing.so", "missing.so")]:
            second = [":", "-n", 2, PSEARCH, "solve", plug_in, "trees.txt"]
            self.assert_refused(f"rank 1 on .*{message}", *second, ranks=1)

    def test_ranks_with_different_work_are_refused(self):
        self.plant(MIXED)
        for first, second in [("--shard 0/2", "--shard 1/2"), ("--algorithm bfs", "--algorithm ida"), ("--only 1", "--only 2")]:
            self.assert_refused(f"rank 1 on .*another {first.split()[0]}", *first.split(), ":", "-n", 1,
                                *self.command("solve", TREE, "trees.txt", *second.split()), ranks=1)

    def script(self, text, ranks=2):
        """Runs a shell script on each rank, where "$@" is psearch and $RANK the rank."""
        text = "RANK=${OMPI_COMM_WORLD_RANK:-$PMI_RANK}; " + text
        return subprocess.run(["mpirun", "-n", str(ranks), "bash", "-c", text, "bash", PSEARCH], cwd=self.folder,
                              env=self.environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60)

    def test_no_rank_reports_a_success_that_it_did_not_have(self):
        self.plant([(1, 0)])
        self.write("answers-0", "1\n")
        self.write("answers-1", "1 x\n")
        self.script(f'"$@" verify {TREE} trees.txt answers-$RANK; echo $? > status-$RANK')
        self.assertEqual([self.read("status-0"), self.read("status-1")], ["0\n", "1\n"])
        done = self.script(f'"$@" solve {TREE} trees.txt -o out-$RANK; echo $? > status-$RANK')
        self.assertIn("another file, out-1", done.stderr)
        self.assertEqual([self.read("status-0"), self.read("status-1")], ["2\n", "2\n"])
        self.script(f'PSEARCH_MPI=off "$@" solve {TREE} trees.txt -o out-$RANK')
        self.assertEqual([self.read("out-0"), self.read("out-1")], ["1\n", "1\n"])

    def test_the_same_command_behind_a_wrapper_prints_once(self):
        done = subprocess.run(["mpirun", "-n", "3", "env", "A=1", *self.command("generate", "unlock")], cwd=self.folder,
                              env=self.environment, capture_output=True, text=True)
        self.assertEqual(done.stdout, self.psearch("generate", "unlock").stdout)

    def test_a_wrapper_that_passes_its_arguments_on_gets_each_ranks_output_and_status(self):
        self.write("wrapper", f'#!/bin/bash\nR=${{OMPI_COMM_WORLD_RANK:-$PMI_RANK}}; {PSEARCH} "$@" > out-$R; echo $? >> out-$R\n')
        (self.folder / "wrapper").chmod(0o755)
        for words, expected in [("generate unlock", self.psearch("generate", "unlock").stdout + "0\n"),
                                ("solve unlock missing", "2\n")]:
            subprocess.run(["mpirun", "-n", "2", "./wrapper", *words.split()], cwd=self.folder, env=self.environment, capture_output=True)
            self.assertEqual([self.read("out-0"), self.read("out-1")], [expected] * 2)

    def test_all_results_arrive_though_every_rank_ends_with_a_failure(self):
        expected = self.plant([(1, 0)] * 50_000 + [(ENDLESS, 0)])
        del self.environment["TREE_DIARY"]
        done = self.script(f'"$@" solve {TREE} trees.txt --time-limit 1 --algorithm ida; exit $?', ranks=4)
        self.assertEqual((done.returncode, done.stdout == expected.replace(str(ENDLESS), "timeout")), (3, True))

    def test_one_rank_may_list_the_tables(self):
        self.assertIn("0 tables", self.script('if [ $RANK = 0 ]; then "$@" tables list; fi').stderr)

    def test_mpi_can_be_forced_on(self):
        self.environment["LSAN_OPTIONS"] = "detect_leaks=0"
        done = self.script('OMPI_COMM_WORLD_SIZE=1 PSEARCH_MPI=on "$@"')  # as under a launcher that says nothing true
        self.assertEqual(done.stdout.count("found 2 ranks"), 1, done.stderr)
        self.environment["PSEARCH_MPI"] = "maybe"
        self.assertIn("auto, on or off", self.psearch("domains", status=2).stderr)

    def test_results_that_the_launcher_carries_get_a_warning(self):
        self.plant([(1, 0)])
        self.assertEqual(self.solve(ranks=3).stderr.count("with -o FILE, a failed write is an error"), 1)
        self.assertNotIn("launcher", self.solve("-o", "out", ranks=3).stderr + self.solve().stderr)

    @unittest.skipIf(SANITIZED, "a sanitizer reserves terabytes of addresses")
    def test_a_rank_that_cannot_start_a_thread_says_so_and_ends_the_job(self):
        self.plant([(3, 1)] * 2000)
        for rank in (0, 1):
            # Stacks of 1 GB: there are addresses for some threads, and sooner or later not for the search's.
            for gigabytes in range(1, 6):
                done = self.script(f'[ $RANK = {rank} ] && ulimit -s 1000000 -v {gigabytes}700000; exec "$@" solve {TREE} trees.txt --threads 1')
                if "cannot start the search thread" in done.stderr:
                    break
            self.assertIn("cannot start the search thread", done.stderr)
            self.assertNotEqual(done.returncode, 0)

    @needs_open_mpi
    def test_tasks_that_mpi_does_not_connect_are_refused(self):
        self.environment["LSAN_OPTIONS"] = "detect_leaks=0"  # Open MPI leaks, and no mpirun is here to say so
        self.plant([(1, 0), (2, 0)])
        self.environment |= {"PMI_RANK": "0", "PMI_SIZE": "2"}
        self.assert_refused("2 tasks, but MPI connects only 1")
        self.assertEqual(self.solve("--shard", "0/2").stdout, "1\n")

    def test_usr1_stops_a_search_of_all_ranks(self):
        self.plant([(2, 0), (ENDLESS, 0)])
        process = self.start("-o", "out", "--algorithm", "ida", "--spread", "search", ranks=3)
        self.wait_until(lambda: self.finished() == 1)
        process.send_signal(signal.SIGUSR1)
        self.assertEqual(process.wait(), 75)
        self.assertEqual(process.stderr.read().count("stopped by"), 1)


@needs_open_mpi
@unittest.skipUnless(has_namespaces(), "needs the right to make namespaces")
class TwoHosts(TreeCase):
    def test_need_no_shared_input(self):
        (self.folder / "private").mkdir()
        expected = self.plant(MIXED[:200], "private/trees.txt")
        shutil.copy(PSEARCH, self.folder)
        shutil.copy(TREE, self.folder)
        environment = {**os.environ, "HIDE": "private", "DELAY_MS": "1" if os.path.exists("/dev/net/tun") else ""}
        for spread, only in [("auto", 200), ("search", 4)]:
            done = subprocess.run([TOOLS / "two-hosts", "-n", "4", "./psearch", "solve", "./libtree.so",
                                   "private/trees.txt", "--spread", spread, "--only", f"1-{only}", "--stats", "stats"],
                                  cwd=self.folder, env=environment, capture_output=True, text=True, timeout=120)
            self.assertEqual(done.stdout.split(), expected.split()[:only], done.stderr)
            self.assertEqual({rank["host"] for rank in json.loads(self.read("stats"))["ranks"]}, {"hostA", "hostB"})


if __name__ == "__main__":
    unittest.main()
