"""The pages of show and report, in a real browser."""

import itertools
import json
import unittest

from browser import CHROMIUM, DRIVER, Browser
from harness import Case
from samples import EIGHT, RING, TRIANGLE

MARKUP = "<!--<script>&amp;\"'<img src=x onerror=alert(1)>"
END_KEY = "\ue010"


@unittest.skipUnless(CHROMIUM and DRIVER, "needs the programs chromium and chromedriver")
class Pages(Case):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def open(self, *arguments):
        self.psearch(*arguments, "-o", "page.html")
        self.browser.open(self.folder / "page.html")

    def tearDown(self):
        self.assertEqual(self.browser.console(), [])
        requests = {url for url in self.browser.requests() if not url.startswith("data:")}
        self.assertEqual(requests, {(self.folder / "page.html").as_uri()})

    def squares(self):
        """(y, x, label, colour) of each square on the board, once it has come to rest."""
        return sorted(map(tuple, self.browser.evaluate("""
            Promise.allSettled(document.getAnimations().map(each => each.finished)).then(() =>
              [...document.querySelectorAll("#board g")].map(node => {
                const {e, f} = new DOMMatrix(getComputedStyle(node).transform);
                return [f, e, node.textContent, node.firstChild.getAttribute("fill")];
              }))""")))

    def rows(self):
        rows = itertools.groupby(self.squares(), key=lambda square: square[0])
        return ["".join(square[2] for square in row) for _, row in rows]

    def position(self):
        return self.browser.texts("#position")[0]

    def test_triangle_plays_to_the_goal(self):
        self.open("show", "triangle", self.write("in.txt", TRIANGLE))
        self.assertEqual(self.position(), "0 / 3")
        self.browser.click("#play")
        self.browser.evaluate("""new Promise(done => setInterval(
            () => document.getElementById("play").textContent === "Play" && done(), 50))""")
        self.assertEqual(self.position(), "3 / 3")
        self.assertEqual(self.rows(), ["11", "222", "3333", "44444", "555555"])

    def test_tiles_step_pause_and_slide(self):
        self.open("show", "tiles", "--goal", "blank-last", self.write("in.txt", EIGHT))
        self.assertEqual(self.rows(), ["867", "254", "31"])
        for button in "#step", "#step", "#back":
            self.browser.click(button)
        self.assertEqual(self.position(), "1 / 31")

        self.browser.click("#play")
        self.browser.click("#play")
        paused = self.position()
        self.browser.evaluate("new Promise(done => setTimeout(done, 1000))")
        self.assertEqual(self.position(), paused)

        self.browser.click("#slider")  # in its middle
        self.assertIn(self.position(), ["15 / 31", "16 / 31"])
        self.browser.press("#slider", END_KEY)
        self.assertEqual(self.rows(), ["123", "456", "78"])

    def test_unlock_ends_with_the_pieces_apart(self):
        def boxes_overlap():
            pieces = {}
            for y, x, _, colour in self.squares():
                pieces.setdefault(colour, []).append((x, y))
            self.assertEqual(sorted(map(len, pieces.values())), [1, 7])
            return all(min(a) <= max(b) and min(b) <= max(a) for a, b in zip(*(zip(*cells) for cells in pieces.values())))

        self.open("show", "unlock", self.write("in.txt", RING))
        self.assertTrue(boxes_overlap())
        self.browser.click("#moves button:last-child")
        self.assertFalse(boxes_overlap())

    def test_markup_in_a_file_name_stays_text(self):
        self.open("show", "triangle", self.write(MARKUP, TRIANGLE))
        self.assertEqual(self.browser.texts("title, h1"), [f"{MARKUP}, instance 1"] * 2)
        self.assertEqual(self.browser.texts("img"), [])

    def test_report_charts_a_batch_and_markup_stays_text(self):
        markup = "</script>" + MARKUP
        results = [{"index": i + 1, "id": markup, "status": "solved", "cost": cost, "algorithm": markup, "seconds": seconds}
                   for i, (cost, seconds) in enumerate([(3, 0.001), (5, 2), (3, 0.001), (3, 0.25)])]
        results.append({"index": 5, "status": "timeout", "lower_bound": 40, "seconds": 60})
        ranks = [{"host": markup, "expanded": n, "idle_seconds": 0.5, "bytes_sent": 2048, "peak_bytes": 0} for n in (10, 30)]
        self.open("report", self.write(MARKUP, "\n".join(map(json.dumps, results))),
                  "--stats", self.write("stats.json", json.dumps({"ranks": ranks})))

        texts = self.browser.texts
        self.assertEqual(texts("h1"), [MARKUP])
        self.assertEqual(texts("#totals div")[:3], ["instances5", "solved4", "timeout1"])
        self.assertEqual(texts("#costs rect"), ["cost 3: 3", "cost 5: 1"])
        self.assertEqual(texts("#times circle"), ["median 1 ms", "median 2 s"])
        self.assertEqual(texts("#slowest td:first-child"), ["5", "2", "4", "1", "3"])
        self.assertEqual(texts("#slowest tr:nth-child(3) td")[:4], ["2", markup, "5", markup])
        self.assertEqual(texts("#ranks tr:nth-child(3) td"), ["1", markup, "30", "500 ms", "2 KiB", "0"])
        self.assertIn("1.50 times", texts("#ranks .note")[0])
        self.assertEqual(texts("img"), [])

    def test_report_reads_what_solve_writes(self):
        self.psearch("generate", "unlock", "--count", 50, "-o", "in.txt")
        self.psearch("solve", "unlock", "in.txt", "--format", "json", "-o", "out.json", "--stats", "stats.json")
        self.open("report", "out.json", "--stats", "stats.json")
        self.assertEqual(len(self.browser.texts("section:not([hidden])")), 4)

    def test_report_of_text_has_no_times(self):
        self.open("report", self.write("out.txt", "0\ntoo difficult\n"))
        self.assertEqual(self.browser.texts("section:not([hidden]) h2"), ["Spread of costs"])

    def test_report_of_nothing(self):
        self.open("report", self.write("out.txt", ""))
        self.assertEqual(self.browser.texts("#totals div"), ["instances0"])
