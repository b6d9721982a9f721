import json

from harness import Case
from samples import BOARD, EIGHT, LOCKED, RING


def line(index, moves="2U 2U", **members):
    result = {"index": index, "status": "solved", "cost": len(moves.split()), "moves": moves.split(), **members}
    return json.dumps(result) + "\n"


class Verify(Case):
    def verify(self, instances, results, *options, domain="unlock", status=0):
        files = self.write("in.txt", instances), self.write("out", results)
        return self.psearch("verify", domain, *files, *options, status=status).stdout

    def test_accepts_what_solve_writes(self):
        for domain in ["triangle", "--rows", 4], ["unlock"], ["tiles", "--size", "3x3", "--goal", "blank-first"]:
            self.psearch("generate", *domain, "--count", 1500, "-o", "in.txt")
            for options in ["--moves"], ["--format", "json"]:
                with self.subTest(domain=domain, options=options):
                    results = self.psearch("solve", *domain, "in.txt", "in.txt", *options).stdout
                    done = self.psearch("verify", *domain, "in.txt", "in.txt", "-", "--optimal", "--threads", 3, stdin=results)
                    self.assertIn("3000 instances: 0 wrong, 0 missing, 0 doubled, 0 extra", done.stdout)
                    self.assertIn("3000 confirmed", done.stdout)

    def test_names_each_wrong_result(self):
        report = self.verify(RING * 6, "2 2U 2U\n2 2L 2L\n1 2U\n\n3 2U 2U\n2 2U 9X\n0\n", status=1)
        self.assertEqual([text.split(": wrong: ")[0] for text in report.splitlines()[:5]],
                         [f"out:{at}: instance {index}" for at, index in [(2, 2), (3, 3), (5, 4), (6, 5), (7, 6)]])
        self.assertIn("the moves cost 2, not 3", report)
        self.assertIn("5 wrong", report)
        self.assertIn(" 1 replayed", report)

    def test_finds_one_fault_among_many_on_several_threads(self):
        results = ["3 DL UL UR\n"] * 20000
        results[12344] = "3 DL UL DL\n"
        report = self.verify("20000\n" + BOARD * 20000, "".join(results), "--threads", 4, "-q", domain="triangle", status=1)
        self.assertRegex(report, r"\Aout:12345: instance 12345: wrong: .*\n\Z")

    def test_names_missing_doubled_and_extra_results(self):
        results = line(6) + line(1) + line(1) + line(9) + '{"index":5,"status":"pending"}'
        self.assertEqual(self.verify(RING * 6, results, status=1).splitlines()[:5], [
            "out:3: instance 1: doubled: line 2 has its result too",
            "out: instances 2-4: missing: no result",
            "out:5: instance 5: missing: still pending",
            "out:4: instance 9: extra: the input ends at instance 6",
            "6 instances: 0 wrong, 4 missing, 1 doubled, 1 extra"])

    def test_only_some_instances(self):
        instances = LOCKED + RING + LOCKED + RING
        self.assertIn("2 instances: 0 wrong, 0 missing", self.verify(instances, "2 2U 2U\n2\n", "--only", "2,4", "--optimal"))
        self.assertIn("out:2: instance 3: wrong", self.verify(instances, "2 2U 2U\n2 2U 2U\n", "--only", "2-3", status=1))
        self.assertIn("1 extra", self.verify(instances, "2\n2\n", "--only", "2", status=1))
        self.verify(instances, line(1) + line(4), "--only", "4")
        self.verify(instances, line(4), "--only", "5", status=2)

    def test_compares_ids(self):
        report = self.verify("7 1 2 3 4 5 6 7 0 8\n", line(1, "R", id="8"), "--goal", "blank-last", domain="tiles", status=1)
        self.assertIn('the id is "8", but the input has "7"', report)

    def test_counts_what_a_replay_cannot_prove_and_optimal_settles_it(self):
        instances = RING * 5 + LOCKED * 2
        results = "3 2U 2U 2U\n1\n-1\n2\ntimeout\n-1\n4\n"
        report = self.verify(instances, results, status=3)
        for count in "1 replayed", "5 with no moves", "1 with no answer":
            self.assertIn(count, report)
        self.assertEqual(self.verify(instances, results, "--optimal", "-q", status=1).splitlines(), [
            "out:1: instance 1: wrong: the result is 3, but the optimum is 2",
            "out:2: instance 2: wrong: the result is 1, but the optimum is 2",
            "out:3: instance 3: wrong: the result is -1, but the optimum is 2",
            "out:7: instance 7: wrong: the result is 4, but there is no solution"])

    def test_too_difficult_goes_by_the_limit(self):
        self.verify(RING, "too difficult\n", "--optimal", "--max-cost", 1)
        self.verify(RING, "too difficult\n", "--optimal", "--max-cost", 2, status=1)
        self.verify(RING, "too difficult\n", "--optimal", status=2)

    def test_costs_beyond_the_limit_are_still_checked(self):
        for cost, status in (31, 0), (29, 1), (33, 1):
            self.verify(EIGHT, f"{cost}\n", "--goal", "blank-last", "--optimal", "--max-cost", 20, domain="tiles", status=status)

    def test_refuses_what_is_no_results_file(self):
        self.write("in.txt", RING * 2)
        done = self.psearch("verify", "unlock", "in.txt", self.write("out", line(1) + line(2)[:20]), status=2)
        self.assertIn("out:2: expected one whole JSON object", done.stderr)
        self.assertEqual(done.stdout, "")
        self.psearch("verify", "unlock", "in.txt", status=2)
