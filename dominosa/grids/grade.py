"""How hard a grid is, and which dominoes can be given away without making it easier."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from dominosa._kernel.board import Board
from dominosa._kernel.codes import EASY, LAID, NOTHING
from dominosa._kernel.reasoner import Reasoner
from dominosa.core.cells import Slot, Solution
from dominosa.core.deadline import Deadline
from dominosa.core.limits import check_givens
from dominosa.core.puzzle import (
    Puzzle,
    PuzzleLike,
    as_puzzle,
    domino_count,
    is_plausible,
    without_progress,
)
from dominosa.core.verdicts import Verdict, verdict_for
from dominosa.grids.solvers import native
from dominosa.grids.solvers.boards import board_with, slot_id
from dominosa.kinds.reasoning import LEVELS, RULES, UNLIMITED_REACH, Grade, Technique

_DOMINOES_COMPARED = 60


def grade(
    puzzle: PuzzleLike, *, from_position: bool = False, time_limit: float | None = None
) -> Grade:
    """The level of the hardest technique needed, and a score on one scale for all levels.

    `from_position` grades what is left after the puzzle's `placed` and `walls`.
    Out of time, it raises TimeLimitError.
    """
    puzzle, deadline = as_puzzle(puzzle), Deadline(time_limit)
    if not from_position:
        puzzle = without_progress(puzzle)
    found = _first_two_solutions(puzzle, deadline)
    if len(found) != 1:
        return Grade(verdict_for(len(found)))
    board, reasoner = _rated(puzzle, found[0], deadline)
    laid = [slot for slot in board.slots_in(LAID) if board.cause[slot] != NOTHING]
    used = {_laying_technique(board, slot) for slot in laid}
    used |= {technique for rule, technique in enumerate(RULES) if reasoner.rules_used >> rule & 1}
    techniques = tuple(technique for technique in Technique if technique in used)
    return Grade(Verdict.UNIQUE, LEVELS[reasoner.level], reasoner.score, techniques)


def add_givens(puzzle: Puzzle, count: int, *, time_limit: float | None = None) -> Puzzle:
    """The puzzle with so many more dominoes of its answer placed: always the same ones.

    Each in turn is the one that leaves most to do. A position without a solution gets none.
    """
    if not count:
        return puzzle
    check_givens(domino_count(puzzle), count)
    deadline = Deadline(time_limit)
    found = _first_two_solutions(puzzle, deadline)
    if not found:
        return puzzle
    free = [slot for slot in found[0] if slot not in puzzle.placed]
    Random(str(puzzle.grid)).shuffle(free)

    def difficulty(more: list[Slot]) -> tuple[int, int]:
        _, reasoner = _rated(puzzle, found[0], deadline, more)
        return reasoner.level, reasoner.score

    count = max(0, min(count, len(free) - 1))
    chosen: list[Slot] = []
    while len(chosen) < count and len(found) == 1 and difficulty(chosen)[0] > EASY:
        chosen.append(max(free[:_DOMINOES_COMPARED], key=lambda slot: difficulty([*chosen, slot])))
        free.remove(chosen[-1])
    return replace(puzzle, placed=(*puzzle.placed, *(chosen + free)[:count]))


def _first_two_solutions(puzzle: Puzzle, deadline: Deadline) -> list[Solution]:
    return list(islice(native.solutions(puzzle, deadline), 2)) if is_plausible(puzzle) else []


def _rated(
    puzzle: Puzzle, only_solution: Solution, deadline: Deadline, givens: Sequence[Slot] = ()
) -> tuple[Board, Reasoner]:
    """The board solved from the puzzle's position, and the reasoner with its level and score."""
    board = board_with(puzzle, [*puzzle.placed, *givens], puzzle.walls)
    assert board is not None
    reasoner = Reasoner(board, deadline.check)
    is_usable = reasoner.is_usable
    for slot in only_solution:
        is_usable[slot_id(board, slot)] = 1
    reasoner.rate(UNLIMITED_REACH)
    return board, reasoner


def _laying_technique(board: Board, slot: int) -> Technique:
    return Technique.ONLY_PARTNER if board.cause[slot] < board.cells else Technique.ONLY_PLACE
