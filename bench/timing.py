"""Times whole processes."""

import shlex
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

MOST_REPEATS = 200


class Failure(Exception):
    """A row cannot be measured, or its answers are wrong."""


@dataclass
class Timing:
    seconds: float
    cpu_seconds: float
    peak_mib: float | None = None  # of the largest process
    answers: list[str] = field(default_factory=list)
    expansions: int | None = None


def execute(command: list[str], source: Path | None, sink: Path) -> float:
    """Runs a command from one file into another, and gives its wall time."""
    with open(source or "/dev/null", "rb") as stdin, sink.open("wb") as stdout:
        start = time.perf_counter()
        done = subprocess.run(command, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE)
        seconds = time.perf_counter() - start
    if done.returncode != 0:
        raise Failure(f"exit {done.returncode} from {shlex.join(command)}\n{done.stderr.decode(errors='replace')}")
    return seconds


def measure(command: list[str], source: Path | None, sink: Path, budget: float,
            reset: Callable[[], None] = lambda: None) -> Timing:
    """The median of as many runs as fit in `budget` seconds, with `reset` before each."""
    # A child of this process would inherit its peak memory, so GNU time starts the first run.
    usage = sink.with_name("usage")
    reset()
    first = execute(["time", "--format", "%U %S %M", "--output", str(usage), *command], source, sink)
    user, system, peak_kib = map(float, usage.read_text().split())
    repeats = []
    for _ in range(min(int(budget / first) - 1, MOST_REPEATS)):
        reset()
        repeats.append(execute(command, source, sink))
    return Timing(statistics.median(repeats or [first]), user + system, peak_kib / 1024)
