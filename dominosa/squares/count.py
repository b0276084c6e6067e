"""The four counts of a figure."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, factorial

from dominosa.core.cells import Slot
from dominosa.core.deadline import Deadline
from dominosa.core.errors import TimeLimitError
from dominosa.core.position import PairsOfCells, Position
from dominosa.squares.figure import Figure
from dominosa.squares.named import FigureLike, as_figure
from dominosa.squares.puzzles import (
    NO_CONDITIONS,
    Conditions,
    Layout,
    check_conditions,
    check_progress,
)
from dominosa.squares.solvers import solver_named
from dominosa.squares.symmetry import SymmetryGroup


@dataclass(frozen=True)
class Counts:
    """How many ways there are to fill a figure. Unless `exact`, each is only a lower bound."""

    solutions: int
    """Arrangements, counting once those that differ by turning the figure round."""
    arrangements: int
    """Ways to lay the tiles with the figure held still."""
    patterns: int
    """Ways to number the squares, whatever the tiles' outlines, with the figure held still."""
    distinct: int | None
    """Arrangements up to renumbering, turning and mirroring. None under conditions."""
    exact: bool


def count(
    figure: FigureLike = "classic",
    conditions: Conditions = NO_CONDITIONS,
    *,
    walls: PairsOfCells = (),
    solver: str = "cpsat",
    time_limit: float | None = None,
) -> Counts:
    """Count a figure's layouts in which no domino crosses one of the `walls`.

    If the time runs out, the result is what was found so far.
    """
    figure, search, deadline = as_figure(figure), solver_named(solver), Deadline(time_limit)
    check_conditions(figure, conditions)
    check_progress(figure, drawn := Position(walls=walls))
    found = search.layouts(figure, conditions, deadline)
    return tally(figure, conditions, found, frozenset(drawn.walls))


def tally(
    figure: Figure,
    conditions: Conditions,
    standard_layouts: Iterable[Layout],
    walls: frozenset[Slot] = frozenset(),
) -> Counts:
    group, is_bare = SymmetryGroup(figure, conditions, walls), not (conditions or walls)
    standard, distinct, patterns, exact = 0, 0, set(), True
    try:
        for layout in standard_layouts:
            if not walls or walls.isdisjoint(layout.dominoes):
                standard += 1
                distinct += is_bare and group.is_first(layout)
                patterns.add(bytes(layout.numbers))
    except TimeLimitError:
        exact = False
        distinct = max(distinct, ceil(standard / len(group.symmetries)))
    renumberings = factorial(len(group.free))
    # No turn leaves an arrangement as it was, since it moves some tile and no two are alike.
    turns = sum(symmetry.motion.is_turn for symmetry in group.symmetries)
    return Counts(
        solutions=standard * renumberings // turns,
        arrangements=standard * renumberings,
        patterns=len(patterns) * renumberings,
        distinct=distinct if is_bare else None,
        exact=exact,
    )
