"""The bash completion, which reads the program's --help."""

import subprocess

from harness import PSEARCH, ROOT, Case
from plugins import plugin

COMPLETE = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _psearch "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"'


class Completion(Case):
    def offers(self, *words):
        script = ROOT / "packaging/completion.bash"
        return subprocess.check_output(["bash", "-c", COMPLETE, script, PSEARCH, *words], text=True).split()

    def test_commands_domains_options_and_values(self):
        self.assertEqual(self.offers("s"), ["solve", "show"])
        self.assertEqual(self.offers("solve", "t"), ["triangle", "tiles"])
        self.assertEqual(self.offers("tables", "build", "u"), ["unlock"])
        self.assertEqual(self.offers("solve", "--ou"), ["--output"])
        self.assertEqual(self.offers("solve", "triangle", "boards.txt", "--ro"), ["--rows"])
        self.assertEqual(self.offers("solve", plugin("pancake"), "--si"), ["--size"])
        self.assertEqual(self.offers("solve", "unlock", "--algorithm", "b"), ["bfs", "bidirectional"])
        self.assertEqual(self.offers("solve", "unlock", "bo"), [])
