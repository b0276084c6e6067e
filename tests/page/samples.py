"""Small puzzles to play."""

import dominosa
from dominosa import Puzzle, squares
from tests.oracle import PUZZLES, brute_force

SMALL = Puzzle([[1, 1, 1, 2], [2, 2, 1, 2], [0, 0, 0, 0]], title="Small")
[SOLUTION] = map(sorted, brute_force(SMALL))
SLOTS = [
    ((row, column), other)
    for row in range(3)
    for column in range(4)
    for other in ((row, column + 1), (row + 1, column))
    if other[0] < 3 and other[1] < 4
]
WRONG = [slot for slot in SLOTS if slot not in SOLUTION]
CLASSIC = dominosa.read(PUZZLES / "classic.txt")
CLUED = next(squares.clue_puzzles("tiny", seed=1))
CHALLENGE = squares.Challenge(
    CLUED.figure, squares.Conditions(CLUED.clues.pins[:1]), 2, CLUED.answer
)
