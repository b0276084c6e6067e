"""How hard a puzzle is."""

from dataclasses import replace
from itertools import islice
from random import Random

from dominosa._kernel.board import Board
from dominosa._kernel.codes import EASY, LAID, NOTHING
from dominosa._kernel.reasoner import Reasoner
from dominosa.core.cells import Slot, Solution
from dominosa.core.deadline import Deadline
from dominosa.core.limits import check_givens
from dominosa.core.puzzle import Puzzle, PuzzleLike, as_puzzle, domino_count
from dominosa.core.verdicts import Verdict, verdict_for
from dominosa.grids.hints import Move, board_after, moves_of, solutions_after
from dominosa.grids.solvers.boards import slot_id
from dominosa.kinds.reasoning import LEVELS, RULES, UNLIMITED_REACH, Grade, Technique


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
