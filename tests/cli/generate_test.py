from harness import Case, needs_mpi


class Generate(Case):
    def generate(self, *arguments, **options):
        return self.psearch("generate", *arguments, **options).stdout

    def answers(self, instances, *domain):
        return self.psearch("solve", *domain, "--max-cost", "none", stdin=instances).stdout.splitlines()

    def test_the_seed_decides(self):
        for domain in ["triangle"], ["unlock"], ["tiles", "--goal", "blank-last"]:
            first, again, other = (self.generate(*domain, "--count", 5, "--seed", seed) for seed in (1, 1, 2))
            self.assertEqual(first, again)
            self.assertNotEqual(first, other)

    def test_scrambles_lie_within_their_walk(self):
        costs = list(map(int, self.answers(self.generate("triangle", "--count", 200, "--scramble", 9), "triangle")))
        self.assertEqual(len(costs), 200)
        self.assertEqual(max(costs), 9)

    def test_cost_keeps_the_first_candidates_in_range(self):
        domain = "triangle", "--rows", 4
        candidates = self.generate(*domain, "--count", 3000)
        numbers = candidates.split()[1:]
        boards = [numbers[i:i + 10] for i in range(0, len(numbers), 10)]
        costs = list(map(int, self.answers(candidates, *domain)))
        for text, least, most in ("8..10", 8, 10), ("..9", 0, 9), ("12..", 12, 999), ("11", 11, 11):
            expected = [board for board, cost in zip(boards, costs) if least <= cost <= most][:40]
            for threads in 1, 3:
                kept = self.generate(*domain, "--count", 40, "--cost", text, "--threads", threads)
                self.assertEqual(kept.split(), ["40", *sum(expected, [])])

    def test_cost_is_not_cut_off_by_the_default_limit(self):
        boards = self.generate("triangle", "--count", 3, "--scramble", 24, "--cost", "22..24")
        self.assertLessEqual(set(self.answers(boards, "triangle")), {"22", "24"})

    def test_gives_up_on_a_range_out_of_reach(self):
        self.write("kept.txt", "earlier")
        for options in ["--cost", "500..600"], ["--cost", "5", "--scramble", 6, "--tries", 2000]:
            done = self.psearch("generate", "triangle", "--rows", 4, *options, "-o", "kept.txt", status=2)
            self.assertRegex(done.stderr, r"gave up.*cost \d+ to \d+")
        self.assertEqual(self.read("kept.txt"), "earlier")

    def test_refuses_bad_options_before_printing(self):
        for options in ["--cost", "9..3"], ["--cost", "3-9"], ["--cost", ""], ["--count", "-1"], ["--seed", "x"]:
            self.assertEqual(self.generate("triangle", *options, status=2), "")

    @needs_mpi
    def test_prints_once_under_mpirun(self):
        self.assertEqual(self.generate("unlock", "--count", 3, ranks=2), self.generate("unlock", "--count", 3))


class Domains(Case):
    def test_lists_what_each_supports(self):
        entries = {entry.split(":")[0]: entry for entry in self.psearch("domains").stdout.split("\n\n")}
        self.assertEqual(set(entries), {"triangle", "unlock", "tiles"})
        self.assertIn("--rows", entries["triangle"])
        self.assertRegex(entries["tiles"], "heuristics .*manhattan")
        self.assertRegex(entries["tiles"], "algorithms .*bidirectional")
        self.assertNotRegex(entries["unlock"], "algorithms .*bidirectional")
        self.assertEqual(self.psearch("domains", "unlock").stdout.strip(), entries["unlock"].strip())
