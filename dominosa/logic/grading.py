"""How hard a puzzle is."""

from dataclasses import dataclass
from itertools import islice

from dominosa._kernel.board import Board
from dominosa._kernel.codes import LAID, NOTHING
from dominosa._kernel.reasoner import Reasoner
from dominosa.core.cells import Solution
from dominosa.core.deadline import Deadline
from dominosa.core.puzzle import PuzzleLike, as_puzzle
from dominosa.core.verdicts import Level, Verdict, verdict_for
from dominosa.logic.positions import board_after, moves_of, solutions_after
from dominosa.logic.techniques import LEVELS, RULES, UNLIMITED_REACH, Rule, Technique
from dominosa.solvers.boards import slot_id


@dataclass(frozen=True)
class Grade:
    """Only a unique puzzle has a level, a score and techniques."""

    verdict: Verdict
    level: Level | None = None
    score: int | None = None
    techniques: tuple[Rule, ...] = ()


def grade(
    puzzle: PuzzleLike, *, from_position: bool = False, time_limit: float | None = None
) -> Grade:
    """The level of the hardest technique needed, and a score on one scale for all levels.

    `from_position` grades what is left after the puzzle's `placed` and `walls`.
    Out of time, it raises TimeLimitError.
    """
    puzzle, deadline = as_puzzle(puzzle), Deadline(time_limit)
    moves = moves_of(puzzle) if from_position else []
    found = list(islice(solutions_after(puzzle, moves, deadline), 2))
    if len(found) != 1:
        return Grade(verdict_for(len(found)))
    board = board_after(puzzle, moves)
    assert board is not None
    reasoner = rated(board, found[0], deadline)
    laid = [slot for slot in board.slots_in(LAID) if board.cause[slot] != NOTHING]
    used = {laying_technique(board, slot) for slot in laid}
    used |= {technique for rule, technique in enumerate(RULES) if reasoner.rules_used >> rule & 1}
    techniques = tuple(technique for technique in Technique if technique in used)
    return Grade(Verdict.UNIQUE, LEVELS[reasoner.level], reasoner.score, techniques)


def rated(board: Board, only_solution: Solution, deadline: Deadline) -> Reasoner:
    """A reasoner that has solved the board, and so knows its level and score."""
    reasoner = Reasoner(board, deadline.check)
    is_usable = reasoner.is_usable
    for slot in only_solution:
        is_usable[slot_id(board, slot)] = 1
    reasoner.rate(UNLIMITED_REACH)
    return reasoner


def laying_technique(board: Board, slot: int) -> Technique:
    return Technique.ONLY_PARTNER if board.cause[slot] < board.cells else Technique.ONLY_PLACE
