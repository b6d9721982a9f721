"""The example domains against searches written here."""

import heapq
import itertools
import random

from harness import Case, needs_mpi
from plugins import plugin


def settled(start, successors):
    """Dijkstra's algorithm: each state with its distance, nearest first."""
    seen, queue = set(), [(0, start)]
    while queue:
        distance, state = heapq.heappop(queue)
        if state not in seen:
            seen.add(state)
            yield state, distance
            for cost, following in successors(state):
                heapq.heappush(queue, (distance + cost, following))


def flips(stack):
    return [(1, stack[:count][::-1] + stack[count:]) for count in range(2, len(stack) + 1)]


def lifts(yard, height=3):
    for source, target in itertools.permutations(range(len(yard)), 2):
        if yard[source] and len(yard[target]) < height:
            stacks = list(yard)
            stacks[source], stacks[target] = yard[source][:-1], yard[target] + yard[source][-1:]
            yield 2 + abs(source - target), tuple(stacks)


def tidy(yard):
    return all(list(stack) == sorted(stack, reverse=True) for stack in yard)


class Pancake(Case):
    distances = dict(settled(tuple(range(1, 7)), flips))

    def test_every_stack_of_six(self):
        batch = self.write("in", "".join(" ".join(map(str, stack)) + "\n" for stack in self.distances))
        for algorithm in ("auto", "ida", "astar"):
            answers = self.psearch("solve", plugin("pancake"), batch, "--size", 6, "--algorithm", algorithm).stdout
            self.assertEqual(list(map(int, answers.split())), list(self.distances.values()))

    def test_a_repeated_size_is_refused(self):
        done = self.psearch("solve", plugin("pancake"), "--size", 3, stdin="1 2 3\n1 2 2\n", status=2)
        self.assertIn(":2: instance 2: two pancakes have the same size", done.stderr)

    def test_generate_solve_and_verify(self):
        self.write("in", self.psearch("generate", plugin("pancake"), "--count", 20, "--seed", 1).stdout)
        self.psearch("solve", plugin("pancake"), "in", "--format", "json", "-o", "out")
        self.assertEqual(len(self.read("out").splitlines()), 20)
        self.psearch("verify", plugin("pancake"), "in", "out", "--optimal")

    @needs_mpi
    def test_explore_on_four_ranks(self):
        layers = [f"{depth} {len(list(group))}" for depth, group in itertools.groupby(self.distances.values())]
        self.assertEqual(self.psearch("explore", plugin("pancake"), "--size", 6, ranks=4).stdout.splitlines(), layers)


class Yard(Case):
    def setUp(self):
        super().setUp()
        rng = random.Random(1)
        yards = [tuple(tuple(rng.randint(1, 5) for _ in range(rng.randint(1, 3))) for _ in range(3)) for _ in range(40)]
        self.expected = [next((cost for state, cost in settled(yard, lifts) if tidy(state)), -1) for yard in yards]
        self.write("in", "".join(f"{len(stack)} {' '.join(map(str, stack))}\n" for yard in yards for stack in yard))

    def solve(self, *options, ranks=None):
        done = self.psearch("solve", plugin("yard"), "in", "--stacks", 3, "--height", 3, *options, ranks=ranks)
        return list(map(int, done.stdout.split()))

    def test_each_algorithm(self):
        self.assertTrue(-1 in self.expected and max(self.expected) > 15)
        for algorithm in ("auto", "bfs", "astar", "dfbnb"):
            with self.subTest(algorithm):
                self.assertEqual(self.solve("--algorithm", algorithm), self.expected)

    @needs_mpi
    def test_one_search_on_three_ranks(self):
        self.assertEqual(self.solve("--spread", "search", ranks=3), self.expected)
