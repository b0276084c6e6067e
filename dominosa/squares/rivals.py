"""Other layouts that fit a puzzle's clues, and so show that the clues are too few.

A large figure has too many layouts to list, and CP-SAT takes up to a second to find a rival. But
there is often one whose dominoes lie as the answer's do, except in one small patch.
"""

from functools import cached_property, lru_cache

from dominosa.core.cells import Cell, Slot
from dominosa.core.deadline import Deadline
from dominosa.squares.figure import Figure
from dominosa.squares.puzzles import NO_CONDITIONS, Conditions, Layout
from dominosa.squares.solve import in_order
from dominosa.squares.solvers import LISTABLE_ORDER, native
from dominosa.squares.solvers.tilings import Tilings

# Cells on each side of a square. A larger patch has more tilings than it is worth trying.
_PATCH_MARGIN_DOWN = 2
_PATCH_MARGIN_ACROSS = 3


@lru_cache(maxsize=4)
def standard_layouts(figure: Figure) -> list[Layout]:
    """Those of a figure that is small enough to list, one for all its renumberings."""
    return in_order(native.layouts(figure, NO_CONDITIONS, Deadline()))


class Rivals:
    """Those of one answer. The clues that are asked about leave at most one number free."""

    def __init__(self, answer: Layout, deadline: Deadline) -> None:
        self.answer = answer
        self._figure = answer.figure
        self._deadline = deadline
        pins = zip(answer.figure.squares, answer.numbers, strict=True)
        self._proved = Conditions(pins, dominoes=answer.dominoes)
        """The latest clues that are known to leave only the answer."""

    def exist(self, clues: Conditions) -> bool:
        if self._figure.order <= LISTABLE_ORDER:
            return _listed_layouts_that_fit(self._figure, clues) > 1
        if self._figure.order <= native.HIGHEST_ORDER and self._any_near(clues):
            return True
        return self.exist_by_cpsat(clues)

    def exist_by_cpsat(self, clues: Conditions) -> bool:
        """A rival must break one of the proved clues, so each proof builds on the last."""
        from dominosa.squares.solvers import cpsat

        if cpsat.can_break(self.answer, clues, self._proved, self._deadline):
            return True
        self._proved = clues
        return False

    def _any_near(self, clues: Conditions) -> bool:
        search = native.NativeSearch(self._figure, clues, self._deadline)
        return any(
            layout != self.answer
            for tiling, dominoes in self._near_tilings.items()
            if dominoes.issuperset(clues.dominoes)
            for layout in search.layouts(tiling)
        )

    @cached_property
    def _near_tilings(self) -> dict[int, set[Slot]]:
        """The answer's own, and those that differ from it only around one square."""
        found = {}
        for corner in self._figure.squares:
            outside = [slot for slot in self.answer.dominoes if not _is_around(corner, slot)]
            tilings = Tilings(self._figure, Conditions(dominoes=outside), walls=())
            for tiling in tilings.each(self._deadline):
                found[tiling] = set(tilings.dominoes(tiling))
        return found


def _is_around(corner: Cell, slot: Slot) -> bool:
    """Whether the slot lies in the patch of the square with this top left corner."""
    top, left = corner
    rows = range(top - _PATCH_MARGIN_DOWN, top + 2 + _PATCH_MARGIN_DOWN)
    columns = range(left - _PATCH_MARGIN_ACROSS, left + 2 + _PATCH_MARGIN_ACROSS)
    return all(row in rows and column in columns for row, column in slot)


def _listed_layouts_that_fit(figure: Figure, clues: Conditions) -> int:
    """How many have the dominoes, and can be renumbered to show the pins."""
    squares = [figure.square_at(cell) for cell, _ in clues.pins]
    wanted = [number for _, number in clues.pins]
    different = len(set(wanted))
    fitting = 0
    for layout in standard_layouts(figure):
        shown = [layout.numbers[square] for square in squares]
        renumbering = set(zip(shown, wanted, strict=True))
        if len(renumbering) == len(set(shown)) == different:
            fitting += set(layout.dominoes).issuperset(clues.dominoes)
    return fitting
