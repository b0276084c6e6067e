"""How hard a puzzle is."""

from dataclasses import dataclass

from dominosa._kernel.board import Board
from dominosa._kernel.codes import LAID
from dominosa._kernel.reasoner import Reasoner
from dominosa.core.deadline import Deadline
from dominosa.core.errors import TimeLimitError
from dominosa.core.puzzle import PuzzleLike, as_puzzle
from dominosa.core.verdicts import Level, Verdict
from dominosa.logic.techniques import LEVELS, RULES, UNLIMITED_REACH, Technique
from dominosa.solvers import solve
from dominosa.solvers.boards import board_of, slot_id


@dataclass(frozen=True)
class Grade:
    """Only a unique puzzle has a level, a score and techniques."""

    verdict: Verdict
    level: Level | None = None
    score: int | None = None
    techniques: tuple[Technique, ...] = ()


def grade(puzzle: PuzzleLike, *, time_limit: float | None = None) -> Grade:
    """The level of the hardest technique needed, and a score that orders the puzzles of a level.

    Out of time, it raises TimeLimitError.
    """
    puzzle = as_puzzle(puzzle)
    deadline = Deadline(time_limit)
    result = solve(puzzle, "native", time_limit=time_limit)
    if result.verdict is Verdict.UNKNOWN:
        raise TimeLimitError
    if result.verdict is not Verdict.UNIQUE or result.solution is None:
        return Grade(result.verdict)
    board = board_of(puzzle)
    reasoner = Reasoner(board, deadline.check)
    is_usable = reasoner.is_usable
    for slot in result.solution:
        is_usable[slot_id(board, slot)] = 1
    reasoner.rate(UNLIMITED_REACH)
    used = {laying_technique(board, slot) for slot in board.slots_in(LAID)}
    used |= {technique for rule, technique in enumerate(RULES) if reasoner.rules_used >> rule & 1}
    techniques = tuple(technique for technique in Technique if technique in used)
    return Grade(result.verdict, LEVELS[reasoner.level], reasoner.score, techniques)


def laying_technique(board: Board, slot: int) -> Technique:
    return Technique.ONLY_PARTNER if board.cause[slot] < board.cells else Technique.ONLY_PLACE
