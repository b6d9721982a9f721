"""Plug-ins in the program: good ones act like built-ins, and bad ones get one clear message."""

import shutil
import subprocess

from harness import PSEARCH, ROOT, Case, needs_mpi
from plugins import plugin

POISONED = 2**30


class Loading(Case):
    def refusal(self, path, **options):
        done = self.psearch("solve", path, stdin="1\n", status=2, **options)
        self.assertEqual(done.stdout, "")
        (message,) = [line for line in done.stderr.splitlines() if str(path) in line]
        return message

    def test_files_that_are_no_plugin(self):
        whole = plugin("pancake").read_bytes()
        (self.folder / "folder.so").mkdir()
        for path, cause in [("./missing.so", "No such file"), ("./folder.so", "Is a directory"),
                            (self.write("empty.so", ""), "no shared library"),
                            (self.write("source.so", "#include <psearch/psearch.hpp>\n" * 9), "no shared library"),
                            (self.write("stub.so", whole[:20]), "cut short"),
                            (self.write("half.so", whole[: len(whole) // 2]), "cut short"),
                            (self.write("other-cpu.so", whole[:18] + b"\x02\x00" + whole[20:]), "another processor"),
                            (PSEARCH, "cannot load"), (plugin("foreign"), "registers no domain"),
                            (plugin("future"), "interface version 0001000")]:
            with self.subTest(path):
                self.assertIn(cause, self.refusal(path))

    def test_a_bare_file_name_is_in_the_working_folder(self):
        shutil.copy(plugin("pancake"), self.folder)
        self.assertEqual(self.psearch("solve", "libpancake.so", "--size", 3, stdin="3 2 1\n").stdout, "1\n")

    def test_help_has_the_domains_options(self):
        self.assertRegex(self.psearch("solve", plugin("pancake"), "--help").stdout, r"--size.*\s+Pancakes in a stack")

    def test_a_plugin_shows_only_its_entry_points_and_needs_no_mpi(self):
        symbols = subprocess.check_output(["nm", "--dynamic", "--defined-only", plugin("pancake")], text=True)
        self.assertEqual([line.split()[-1] for line in symbols.splitlines() if " T " in line],
                         ["psearch_interface_version", "psearch_make_puzzle"])
        self.assertNotIn("libmpi", subprocess.check_output(["ldd", plugin("pancake")], text=True))

    def test_built_in_domains_give_the_same_answers_as_plugins(self):
        for name, *options in (["triangle"], ["unlock"], ["tiles", "--goal", "blank-last"]):
            with self.subTest(name):
                arguments = [ROOT / "examples" / f"{name}.txt", *options]
                expected = self.psearch("solve", name, *arguments).stdout
                self.assertGreater(len(expected.splitlines()), 2)
                self.assertEqual(self.psearch("solve", plugin(name), *arguments).stdout, expected)

    def test_a_throwing_constructor(self):
        self.environment["FAULTY_CONSTRUCTOR"] = "1"
        self.assertIn("failed to start: no fuse", self.psearch("solve", plugin("faulty"), status=1).stderr)

    def throwing_run(self, fault, **options):
        batch = self.write("in", "6\n" * 5000 + f"{POISONED}\n")
        done = self.psearch("solve", plugin("faulty"), batch, "--fault", fault, "-o", "out", "--threads", 1, status=1,
                            **options)
        self.assertFalse((self.folder / "out").exists())
        return done.stderr, self.psearch("results", "out", status=75).stdout.splitlines()

    def test_an_exception_keeps_the_finished_results(self):
        message, kept = self.throwing_run("throws")
        self.assertIn("the lamp exploded", message)
        self.assertEqual(kept, ["2"] * 5000 + ["pending"])

    def test_an_exception_of_any_type(self):
        self.assertIn("exception", self.throwing_run("throws-int")[0])

    def test_another_build_does_not_resume_the_run(self):
        self.throwing_run("throws")
        other = self.write("libfaulty.so", plugin("faulty").read_bytes() + b"\0")
        done = self.psearch("solve", other, "in", "--fault", "throws", "-o", "out", status=2)
        self.assertIn("--restart", done.stderr)

    @needs_mpi
    def test_an_exception_under_mpirun(self):
        message, kept = self.throwing_run("throws", ranks=3)
        self.assertEqual(message.count("the lamp exploded"), 1, message)
        self.assertEqual((set(kept[:-1]) - {"pending"}, kept[-1]), ({"2"}, "pending"))

    @needs_mpi
    def test_a_bad_plugin_is_reported_once_by_many_ranks(self):
        self.assertIn("registers no domain", self.refusal(plugin("foreign"), ranks=3))

    @needs_mpi
    def test_a_plugin_that_is_missing_or_different_on_one_rank(self):
        whole = plugin("pancake").read_bytes()
        self.write("lib.so", whole)
        self.write("in", "3 2 1\n")
        (self.folder / "elsewhere").mkdir()
        command = [PSEARCH, "solve", "./lib.so", "in", "--size", "3"]
        for cause in ("No such file", "another build"):
            with self.subTest(cause):
                done = subprocess.run(["mpirun", "-n", "2", *command, ":", "-n", "1", "--wdir", self.folder / "elsewhere",
                                       *command], cwd=self.folder, env=self.environment, stdin=subprocess.DEVNULL,
                                      capture_output=True, text=True, timeout=120)
                self.assertEqual((done.returncode, done.stdout, done.stderr.count(cause)), (2, "", 1), done.stderr)
            self.write("elsewhere/lib.so", whole + b"\0")
