"""show in the terminal, and what show and report refuse. pages_test.py has the pages themselves."""

from harness import Case
from samples import LOCKED, RING, TRIANGLE


class Show(Case):
    def test_draws_each_step(self):
        drawing = self.psearch("show", "tiles", "--goal", "blank-last", "-", stdin="1 2 3 4 0 6 7 5 8").stdout
        self.assertEqual(drawing.splitlines(), ["stdin, instance 1: cost 2, optimal",
                                                "",
                                                "start    1: D     2: R",
                                                "1 2 3    1 2 3    1 2 3",
                                                "4   6    4 5 6    4 5 6",
                                                "7 5 8    7   8    7 8"])

    def test_draws_the_start_of_what_has_no_solution(self):
        drawing = self.psearch("show", "unlock", self.write("in.txt", RING + LOCKED), "--index", 2).stdout
        self.assertIn("in.txt, instance 2: no solution\n\nstart\n", drawing)

    def test_draws_a_saved_solution_and_not_a_better_one(self):
        files = self.write("in.txt", LOCKED + RING), "--results", self.write("out.txt", "-1\r\n3 1D 2U 2U\r\n")
        drawing = self.psearch("show", "unlock", *files, "--index", 2).stdout
        self.assertRegex(drawing, r"cost 3, as saved\n\nstart +1: 1D +2: 2U +3: 2U\n")

    def test_refuses_what_it_cannot_draw(self):
        self.write("in.txt", TRIANGLE)
        for options, status, cause in [(["--index", 2], 2, "there is no instance 2"),
                                       (["--results", self.write("bare", "3\n")], 2, "solve with --moves"),
                                       (["--results", self.write("empty", "")], 2, "no result for instance 1"),
                                       (["--results", self.write("wrong", "1 DL\n")], 1, "wrong:1: instance 1")]:
            self.assertIn(cause, self.psearch("show", "triangle", "in.txt", *options, "-o", "page.html", status=status).stderr)
        self.assertEqual(list(self.folder.glob("page*")), [])

    def test_never_overwrites_an_input(self):
        self.write("in.txt", TRIANGLE)
        self.write("out.txt", "3 DL UL UR\n")
        self.psearch("show", "triangle", "in.txt", "-o", "./in.txt", status=2)
        self.psearch("show", "triangle", "in.txt", "--results", "out.txt", "-o", "out.txt", status=2)
        self.psearch("report", "out.txt", "-o", "out.txt", status=2)
        self.assertEqual((self.read("in.txt"), self.read("out.txt")), (TRIANGLE, "3 DL UL UR\n"))


class Report(Case):
    def test_a_million_results_make_a_small_page(self):
        results = "".join(f'{{"index":{i},"status":"solved","cost":{i},"seconds":1e-{i % 7}}}\n' for i in range(1, 1000001))
        self.psearch("report", self.write("out.json", results), "-o", "page.html")
        self.assertIn('"solved":1000000', self.read("page.html"))
        self.assertLess(len(self.read("page.html")), 100_000)

    def test_refuses_other_stats(self):
        for stats in "{", "[]", '{"ranks":[{"host":1}]}':
            done = self.psearch("report", self.write("out", "3\n"), "--stats", self.write("s", stats), "-o", "page.html", status=2)
            self.assertIn("solve --stats", done.stderr)
