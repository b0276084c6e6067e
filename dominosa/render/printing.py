"""From bare puzzles to a finished sheet."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from dominosa.core.cells import Solution
from dominosa.core.deadline import Deadline
from dominosa.core.errors import TimeLimitError
from dominosa.core.files import PathLike
from dominosa.core.puzzle import Puzzle, PuzzleLike, as_puzzle, one_or_many
from dominosa.core.verdicts import Level, Verdict
from dominosa.logic import grade
from dominosa.render.figures import figure_item
from dominosa.render.items import Item, puzzle_item
from dominosa.render.options import Sheet
from dominosa.solvers import solve
from dominosa.solvers.solving import solver_named
from dominosa.squares.puzzles import AnyFigure

FAULTS = {
    Verdict.MULTIPLE: "it has more than one solution, and its answer shows one of them",
    Verdict.NONE: "it has no solution, so no answer is printed",
    Verdict.UNKNOWN: "the time limit ran out, so it has no level and may not be unique",
}


class Examined(NamedTuple):
    """A puzzle with all that a page says of it. Only a unique one has a level and a score."""

    puzzle: Puzzle
    solution: Solution | None
    level: Level | None = None
    score: int | None = None
    verdict: Verdict = Verdict.UNIQUE

    @property
    def fault(self) -> str:
        """Why a reader would be disappointed, if they would."""
        return FAULTS.get(self.verdict, "")


Printable = Examined | AnyFigure


def examine(puzzle: Puzzle, time_limit: float | None = None) -> Examined:
    solver_named("cpsat")  # importing OR-Tools does not count against the time limit
    deadline = Deadline(time_limit)
    result = solve(puzzle, time_limit=deadline.remaining)
    if result.verdict is not Verdict.UNIQUE:
        return Examined(puzzle, result.solution, verdict=result.verdict)
    try:
        graded = grade(puzzle, time_limit=deadline.remaining)
    except TimeLimitError:
        return Examined(puzzle, result.solution, verdict=Verdict.UNKNOWN)
    return Examined(puzzle, result.solution, graded.level, graded.score)


def item_of(subject: Printable) -> Item:
    if isinstance(subject, Examined):
        return puzzle_item(subject.puzzle, subject.solution, subject.level)
    return figure_item(subject)


def write_sheet(
    puzzles: PuzzleLike | AnyFigure | Iterable[PuzzleLike | AnyFigure],
    path: PathLike,
    sheet: Sheet | None = None,
) -> list[Path]:
    """Draw puzzles or square figures as a PDF, SVG or PNG, and give the files that were written.

    Each puzzle is solved and graded first. One without exactly one solution raises a warning.
    """
    from dominosa.render.output import check_request, write_items

    sheet = sheet or Sheet()
    check_request(path, sheet)
    items = []
    for number, given in enumerate(one_or_many(puzzles), 1):
        subject = given if isinstance(given, AnyFigure) else examine(as_puzzle(given))
        if isinstance(subject, Examined) and subject.fault:
            warnings.warn(f"puzzle {number}: {subject.fault}", stacklevel=2)
        items.append(item_of(subject))
    return write_items(items, path, sheet)
