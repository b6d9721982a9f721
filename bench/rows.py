"""What is measured, and against which targets. A row compares one run of psearch with a reference."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Input:
    """Instances that `psearch generate` makes afresh, unless a file is given."""

    domain: str  # with its options
    count: int
    generate: str = ""


@dataclass(frozen=True)
class Run:
    """A command line of psearch. The braces stand for the domain, the input, and files in a scratch folder."""

    options: str = ""
    command: str = "solve {domain} {input} --quiet"
    threads: int | None = 1
    ranks: int | None = None
    warm: bool = False  # after `psearch tables build`; otherwise each repeat starts with an empty cache
    scale: int = 1  # the input this many times over


@dataclass(frozen=True)
class Peer:
    """Another program, whose command the user gives."""

    name: str
    sample: int | None = None  # it is too slow for more instances than this, so its time is extrapolated


@dataclass(frozen=True)
class Row:
    name: str
    input: Input
    run: Run
    reference: Run | Peer | None
    speed: float | None = None  # the least ratio of the reference's time to the run's
    memory: float | None = None  # the greatest ratio of the run's peak to the reference's
    peak_mib: float | None = None  # the greatest peak
    peak_over_input: float | None = None  # the greatest ratio of the peak to the input file
    expansions: float | None = None  # the greatest ratio of expansions in completed layers or iterations
    search_only: bool = False  # less the time that launching and reading take
    cpu_time: bool = False  # in place of wall time


FIFTEEN = "tiles --size 4x4 --goal blank-first"
TWENTY_FOUR = "tiles --size 5x5 --goal blank-first"

CONTEST = Input("triangle", 1_000_000, "--scramble 24")
UNIFORM = Input("triangle", 300)
THREE_PIECES = Input("unlock", 100_000, "--pieces 3")
MANY_PIECES = Input("unlock", 14_000, "--pieces 6")
MEDIUM_FIFTEENS = Input(FIFTEEN, 10, "--cost 48..56")
HARD_FIFTEEN = Input(FIFTEEN, 1, "--cost 58..60")
RANDOM_FIFTEENS = Input(FIFTEEN, 100)
NOTHING = Input(FIFTEEN, 0)

ASTAR = Run("--algorithm astar --heuristic manhattan --memory 12G")
IDA = Run("--algorithm ida --heuristic manhattan")
UNLIMITED = Run("--max-cost none")
VERSION = Run(command="--version", threads=None)
ALL_CORES = Run(threads=None)

PEERS = [
    Row("contest", CONTEST, Run(), Peer("triangle_mitm", 100_000), 200),
    Row("three-pieces", THREE_PIECES, Run(), Peer("unlock_bfs"), 10),
    Row("uniform-warm", UNIFORM, replace(UNLIMITED, warm=True), Peer("triangle_ida6", 15), 2000),
    Row("uniform-cold", UNIFORM, replace(UNLIMITED, threads=2), Peer("triangle_ida6", 15), 200),
    Row("rows7", Input("triangle --rows 7", 80, "--scramble 50"), Run(warm=True), Peer("triangle_ida7"), 20),
    Row("five-pieces", Input("unlock", 60, "--pieces 5"), Run(), Peer("unlock_bfs"), 100),
    Row("astar", MEDIUM_FIFTEENS, ASTAR, Peer("burns_astar"), 3, memory=0.5),
    Row("astar-parallel", MEDIUM_FIFTEENS, replace(ASTAR, threads=2), Peer("hda"), 4),
    Row("ida", MEDIUM_FIFTEENS, IDA, Peer("burns_ida"), 2),
    Row("fifteen-warm", RANDOM_FIFTEENS, Run(warm=True), Peer("kociemba"), 3),
    Row("fifteen-cold", RANDOM_FIFTEENS, Run(threads=2), Peer("burns_ida"), 40),
    Row("fifteen-deep", Input(FIFTEEN, 17, "--cost 66..80"), Run(warm=True), Peer("kociemba"), 3),
    Row("twenty-four", Input(TWENTY_FOUR, 5, "--scramble 120"), Run(warm=True), Peer("clausecker"), 4),
    Row("twenty-four-tables", Input(TWENTY_FOUR, 0), Run(command="tables build {domain}"),
        Peer("clausecker_tables"), 2, cpu_time=True),
    Row("explore", NOTHING, Run(command="explore {domain} --max-depth 23 --quiet"), Peer("set_bfs"), 10),
]

START = [
    Row("start-triangle", replace(CONTEST, count=10), ALL_CORES, VERSION, 1 / 2),
    Row("start-unlock", replace(THREE_PIECES, count=1), ALL_CORES, VERSION, 1 / 2),
    Row("start-tiles", Input(FIFTEEN, 1, "--scramble 20"), ALL_CORES, VERSION, 1 / 2),
]

SCALING = [
    Row("batch-threads", MANY_PIECES, Run(threads=2), Run(), 1.85, search_only=True),
    Row("batch-ranks", MANY_PIECES, Run(ranks=2), Run(), 1.85, search_only=True),
    Row("batch-crowded", MANY_PIECES, Run(ranks=8), Run(ranks=2), 1 / 1.15, search_only=True),
    Row("astar-threads", HARD_FIFTEEN, replace(ASTAR, threads=2), ASTAR, 1.85, expansions=1.05),
    Row("ida-threads", HARD_FIFTEEN, replace(IDA, threads=2), IDA, 1.85, expansions=1.05),
    Row("astar-crowded", HARD_FIFTEEN, replace(ASTAR, threads=16), replace(ASTAR, threads=2), 1 / 1.15),
    Row("ida-crowded", HARD_FIFTEEN, replace(IDA, threads=16), replace(IDA, threads=2), 1 / 1.15),
    Row("astar-ranks", HARD_FIFTEEN, Run(ASTAR.options + " --spread search", ranks=2), ASTAR, 1.6, expansions=1.1,
        search_only=True),
    Row("ida-ranks", HARD_FIFTEEN, Run(IDA.options + " --spread search", ranks=2), IDA, 1.85, expansions=1.1,
        search_only=True),
    Row("ten-million", CONTEST, Run(scale=10), Run(), 1 / 10, peak_over_input=2),
]

OVERHEADS = [
    Row("journal", CONTEST, Run("--output {output}"), Run(), 1 / 1.1),
    Row("plug-in", replace(UNIFORM, count=200, generate="--scramble 44"),
        replace(IDA, command="solve {plugin} {input} --quiet --max-cost none"),
        replace(IDA, command="solve {domain} {input} --quiet --max-cost none"), 1 / 1.05),
    Row("verify", CONTEST, Run(command="verify {domain} {input} {results}", threads=None), Run("--moves"), 1),
    Row("small-memory", RANDOM_FIFTEENS, Run("--memory 128M", threads=None), None, peak_mib=128),
]

GROUPS = {"peers": PEERS, "start": START, "scaling": SCALING, "overheads": OVERHEADS}
