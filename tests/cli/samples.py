"""Small instances whose answers can be worked out on paper, or are published."""

# The blank has gone DL, DR and UR from the goal, which DL UL UR undoes.
BOARD = "1\n2 0\n2 1 2\n3 3 3 3\n4 4 4 4 4\n5 5 5 5 5 5\n"
TRIANGLE = "1\n" + BOARD

# One of the two hardest 8-puzzles, for the goal with the blank last: 31 moves.
EIGHT = "8 6 7\n2 5 4\n3 0 1\n"

# A cell in a ring that is open at the top: 2U 2U.
RING = "7 1\n0 0\n1 0\n2 0\n0 1\n2 1\n0 2\n2 2\n1 1\n"
# The same with the ring closed.
LOCKED = "8 1\n0 0\n1 0\n2 0\n0 1\n2 1\n0 2\n1 2\n2 2\n1 1\n"
