"""Input beyond the limits is refused under a cap on memory and on processor time, even if it never ends."""

import contextlib
import gzip
import random
import resource
import subprocess

from harness import SANITIZED, Case
from samples import BOARD, RING, TRIANGLE

DOMAINS = [["triangle"], ["unlock"], ["tiles", "--goal", "blank-last"]]


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30) if SANITIZED else (3, 3))
    if not SANITIZED:  # sanitizers reserve terabytes of addresses
        resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))


class Limits(Case):
    def refusal(self, arguments, start, endless=b""):
        """The one line of error, when stdin is `start` and then `endless` for ever."""
        with subprocess.Popen(self.command(*arguments), stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              bufsize=0, cwd=self.folder, env=self.environment, preexec_fn=cap) as process:
            with contextlib.suppress(BrokenPipeError):
                process.stdin.write(start)
                while endless:
                    process.stdin.write(endless * 65536)
            out, error = process.communicate()
        self.assertEqual((process.returncode, out, error.count(b"\n")), (2, b"", 1), error)
        self.assertLess(len(error), 300)
        return error.decode()

    def test_binary_files(self):
        readers = [["solve", *domain] for domain in DOMAINS]
        readers += [["verify", "unlock", self.write("in.txt", RING), "-"], ["report", "-", "-o", "page.html"]]
        for arguments in readers:
            with self.subTest(arguments):
                self.assertIn("binary", self.refusal(arguments, b"", b"\0"))
                self.assertIn("binary", self.refusal(arguments, random.Random(1).randbytes(4096)))
                self.assertIn("UTF-16", self.refusal(arguments, TRIANGLE.encode("utf-16")))
                self.assertIn("compressed", self.refusal(arguments, gzip.compress(TRIANGLE.encode())))

    def test_endless_lines(self):
        for arguments, start, endless in [(["solve", "triangle"], b"", b"1"), (["solve", "unlock"], b"", b"1 "),
                                          (["solve", *DOMAINS[2]], b"#", b"x"), (["report", "-", "-o", "page.html"], b"{", b"[")]:
            self.assertIn("longer than the limit", self.refusal(arguments, start, endless))

    def test_a_count_reserves_nothing(self):
        for count in 10**9, 2**63 - 1, 10**30:
            self.refusal(["solve", "triangle"], f"{count}\n{BOARD}".encode())

    def test_more_than_the_count(self):
        self.assertIn("stdin:8:", self.refusal(["solve", "triangle"], TRIANGLE.encode(), BOARD.encode()))

    def test_instances_too_large(self):
        self.assertIn("16", self.refusal(["solve", "unlock"], b"1 " * 17 + b"\n", b"0 0\n"))
        self.refusal(["solve", "unlock"], b"2000000000 1\n", b"0 0\n")
        self.assertIn("64", self.refusal(["solve", "unlock"], b"1 1\n-9223372036854775807 0\n9223372036854775807 0\n"))
        self.refusal(["solve", *DOMAINS[2]], " ".join(map(str, range(36))).encode())

    def test_a_long_line_of_json(self):
        self.refusal(["report", "-", "-o", "page.html"], b'{"moves":[' + b"0," * 30_000_000 + b"0]}\n")
