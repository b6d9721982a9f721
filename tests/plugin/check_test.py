"""`psearch check` passes sound domains, and catches a planted fault of each kind."""

from harness import ROOT, Case
from plugins import plugin

PROPERTY_BROKEN_BY = {
    "twice": "moves differ",
    "name": "each move has a name of its own",
    "space": "each move has a name of its own",
    "cost": "costs are positive",
    "inverse": "inverse undoes each move",
    "inverse-cost": "inverse undoes each move",
    "goal": "the goal state is the only goal",
    "heuristic": "the heuristic never overestimates",
    "memo": "the incremental heuristic equals the fresh one",
    "play": "play agrees with successors",
    "solvable": "the solvability test is exact",
    "branches": "pruned moves are among the successors",
    "pruning": "all algorithms agree",
    "write": "read accepts what write gives",
    "relaxation": "relaxations keep a solution",
    "rank": "ranks are one to one",
    "range": "ranks are below the abstraction's size",
    "one-way": "an abstraction's moves can be undone",
    "advance": "keys follow the moves",
    "sum": "tables never overestimate",
}


class Check(Case):
    def test_without_a_fault_every_property_is_tried_and_holds(self):
        report = self.psearch("check", plugin("faulty")).stdout
        for name in PROPERTY_BROKEN_BY.values():
            self.assertRegex(report, rf"(?m)^ok +{name} \([1-9]")

    def test_each_fault_is_caught(self):
        for fault, name in PROPERTY_BROKEN_BY.items():
            with self.subTest(fault):
                report = self.psearch("check", plugin("faulty"), "--fault", fault, status=1).stdout
                self.assertRegex(report, rf"(?m)^FAULT +{name}: ")

    def test_the_counterexample_leads_to_the_faulty_state(self):
        report = self.psearch("check", plugin("faulty"), self.write("in", "7\n"), "--fault", "heuristic", status=1)
        self.assertIn("it says 3 where 2 is enough, after the moves `0` from\n7\n", report.stdout)

    def test_a_fault_far_from_the_start_is_found_near_the_solution(self):
        far = self.write("in", f"{2**20 - 2}\n")
        report = self.psearch("check", plugin("faulty"), far, "--lamps", 20, "--fault", "sum", status=1).stdout
        self.assertRegex(report, "FAULT +tables never overestimate")

    def test_the_examples_and_the_built_in_domains_are_sound(self):
        for domain in ([plugin("pancake"), "--size", 7], [plugin("yard"), ROOT / "examples/yard/yards.txt"],
                       ["triangle", "--rows", 4], ["tiles", "--size", "3x3", "--goal", "blank-last"], ["unlock"]):
            with self.subTest(domain):
                self.assertIn("ok     all algorithms agree", self.psearch("check", *domain).stdout)

    def test_no_instances_are_no_pass(self):
        self.assertIn("nothing to check", self.psearch("check", "triangle", self.write("in", "0\n"), status=2).stderr)
