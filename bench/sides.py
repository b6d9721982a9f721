"""The two sides of a comparison, psearch and a peer, on one input."""

import json
import os
import shlex
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from rows import Input, Peer, Row, Run
from timing import Failure, Timing, execute, measure


def read_answers(path: Path) -> list[str]:
    """The start of each line: what follows an answer is moves or statistics."""
    with path.open() as lines:
        return ["too difficult" if line.startswith("too") else line.split()[0] for line in lines if line.strip()]


def first_instances(domain: str, path: Path, count: int) -> tuple[str, int]:
    """A valid input of the first `count` instances of a plain file, and how many the file has."""
    lines = [line for line in path.read_text().splitlines(keepends=True) if line.strip() and line[0] != "#"]
    if domain.startswith("triangle"):
        total = int(lines[0])
        count = min(count, total)
        return f"{count}\n" + "".join(lines[1 : 1 + count * (len(lines) - 1) // total]), total
    starts = [0]
    while starts[-1] < len(lines):
        cells = sum(map(int, lines[starts[-1]].split())) if domain.startswith("unlock") else 0
        starts.append(starts[-1] + 1 + cells)
    return "".join(lines[: starts[min(count, len(starts) - 1)]]), len(starts) - 1


@dataclass
class Bench:
    psearch: Path
    launcher: list[str]
    scratch: Path
    warm_cache: Path
    seed: int
    budget: float

    def __post_init__(self) -> None:
        self.stdout = self.scratch / "stdout"
        self.output = self.scratch / "output"
        self.cold_cache = self.scratch / "cold"
        self.generated: dict[Input, Path] = {}
        self.peer_timings: dict[tuple[str, Path | None], Timing] = {}

    def call(self, words: str, sink: Path) -> None:
        """An untimed run, which may keep tables."""
        os.environ["PSEARCH_CACHE"] = str(self.warm_cache)
        execute([str(self.psearch), *shlex.split(words)], None, sink)

    def generate(self, spec: Input) -> Path | None:
        if spec.count and spec not in self.generated:
            path = self.scratch / f"input-{len(self.generated)}.txt"
            self.call(f"generate {spec.domain} --count {spec.count} --seed {self.seed} {spec.generate}", path)
            self.generated[spec] = path
        return self.generated.get(spec)

    def repeat(self, domain: str, source: Path, times: int) -> Path:
        """An input with the instances of `source` that many times over."""
        body = source.read_bytes().rstrip() + b"\n"
        path = self.scratch / "repeated.txt"
        with path.open("wb") as file:
            if domain.startswith("triangle"):
                count, body = body.split(b"\n", 1)
                file.write(b"%d\n" % (int(count) * times))
            file.writelines([body] * times)
        return path

    def command(self, run: Run, domain: str, source: Path | None) -> list[str]:
        files = {"input": source, "output": self.output, "results": self.scratch / "results",
                 "plugin": self.psearch.parent / "tests" / "plugin" / f"lib{domain.split()[0]}.so"}
        quoted = {name: shlex.quote(str(path)) for name, path in files.items()}
        if "{results}" in run.command:
            self.call(f"solve {domain} {quoted['input']} --moves", self.scratch / "results")
        words = shlex.split(f"{run.command} {run.options}".format(domain=domain, **quoted))
        launcher = [*self.launcher, "-n", str(run.ranks)] if run.ranks else []
        return [*launcher, str(self.psearch), *words, *(["--threads", str(run.threads)] if run.threads else [])]

    def reset(self) -> None:
        shutil.rmtree(self.cold_cache, ignore_errors=True)
        self.output.unlink(missing_ok=True)

    def time_psearch(self, row: Row, run: Run, source: Path | None) -> Timing:
        stats = self.scratch / "stats.json"
        command = self.command(run, row.input.domain, source) + (["--stats", str(stats)] if row.expansions else [])
        if run.warm:
            self.call(f"tables build {row.input.domain}", self.stdout)
        os.environ["PSEARCH_CACHE"] = str(self.warm_cache if run.warm else self.cold_cache)
        timing = measure(command, None, self.stdout, self.budget, self.reset)
        if run.command.startswith("solve"):
            timing.answers = read_answers(self.output if self.output.exists() else self.stdout)
        elif run.command.startswith("explore"):
            timing.answers = self.stdout.read_text().splitlines()
        if row.expansions:
            timing.expansions = json.loads(stats.read_text())["expanded_in_proof"]
        if row.search_only:
            timing.seconds -= self.overhead(row, run, source)
        return timing

    def overhead(self, row: Row, run: Run, source: Path | None) -> float:
        """The time of a run that launches, reads everything, and has next to nothing to search."""
        idle = replace(run, options=run.options + " --only 1 --max-cost 0")
        return measure(self.command(idle, row.input.domain, source), None, self.stdout, self.budget, self.reset).seconds

    def time_peer(self, row: Row, peer: Peer, command: str, source: Path | None) -> Timing:
        key = (command, source)
        if key not in self.peer_timings:
            self.peer_timings[key] = (self.extrapolate(row, command, source, peer.sample) if source and peer.sample
                                      else self.run_peer(row, command, source))
        return self.peer_timings[key]

    def run_peer(self, row: Row, command: str, source: Path | None) -> Timing:
        shell = ["bash", "-o", "pipefail", "-c", command.replace("{input}", shlex.quote(str(source)))]
        timing = measure(shell, source, self.stdout, self.budget)
        if source:
            timing.answers = read_answers(self.stdout)
        elif row.run.command.startswith("explore"):
            timing.answers = self.stdout.read_text().splitlines()
        return timing

    def extrapolate(self, row: Row, command: str, source: Path, count: int) -> Timing:
        """From the first `count` instances. What the peer spends on none, as on its tables, is counted once."""
        sample = self.scratch / "sample.txt"
        sample.write_text(first_instances(row.input.domain, source, 0)[0])
        start = self.run_peer(row, command, sample).seconds
        text, total = first_instances(row.input.domain, source, count)
        sample.write_text(text)
        timing = self.run_peer(row, command, sample)
        if len(timing.answers) != min(count, total):
            raise Failure(f"the peer gave {len(timing.answers)} answers for {min(count, total)} instances")
        timing.seconds = start + (timing.seconds - start) * total / min(count, total)
        return timing
