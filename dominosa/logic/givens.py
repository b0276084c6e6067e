"""Choosing dominoes to give away, so that what is left keeps its level."""

from dataclasses import replace
from itertools import islice
from random import Random

from dominosa._kernel.codes import EASY
from dominosa.core.cells import Slot
from dominosa.core.deadline import Deadline
from dominosa.core.limits import check_givens
from dominosa.core.puzzle import Puzzle, domino_count
from dominosa.logic.grading import rated
from dominosa.logic.positions import Move, board_after, moves_of, solutions_after

_DOMINOES_COMPARED = 60


def add_givens(puzzle: Puzzle, count: int, *, time_limit: float | None = None) -> Puzzle:
    """The puzzle with so many more dominoes of its answer placed: always the same ones.

    Each in turn is the one that leaves most to do. A position without a solution gets none.
    """
    if not count:
        return puzzle
    check_givens(domino_count(puzzle), count)
    deadline, moves = Deadline(time_limit), moves_of(puzzle)
    found = list(islice(solutions_after(puzzle, moves, deadline), 2))
    if not found:
        return puzzle
    free = [slot for slot in found[0] if slot not in puzzle.placed]
    Random(str(puzzle.grid)).shuffle(free)

    def difficulty(more: list[Slot]) -> tuple[int, int]:
        board = board_after(puzzle, moves + [Move("placed", slot) for slot in more])
        assert board is not None
        reasoner = rated(board, found[0], deadline)
        return reasoner.level, reasoner.score

    count = max(0, min(count, len(free) - 1))
    chosen: list[Slot] = []
    while len(chosen) < count and len(found) == 1 and difficulty(chosen)[0] > EASY:
        chosen.append(max(free[:_DOMINOES_COMPARED], key=lambda slot: difficulty([*chosen, slot])))
        free.remove(chosen[-1])
    return replace(puzzle, placed=(*puzzle.placed, *(chosen + free)[:count]))
