"""What can be put on a figure: conditions, a layout, a clue puzzle and an open challenge."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass

from dominosa.core.cells import Cell, Grid, Slot, Solution, cell_name, slot_name
from dominosa.core.errors import InputError
from dominosa.core.notebook import Drawable
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.position import (
    NO_PROGRESS,
    PairsOfCells,
    Pin,
    PinsLike,
    Progress,
    expecting,
    sorted_pins,
    sorted_slots,
)
from dominosa.squares.figure import CELL, Figure, corner_of, square_cells
from dominosa.squares.named import as_figure


@dataclass(frozen=True, init=False)
class Conditions:
    """Squares with a given number, numbers kept off the outer rim, and dominoes already laid.

    `pins` maps any cell of a square to its number. It is kept as sorted (cell, number) pairs,
    and may be given so. Conditions that contradict each other are allowed: nothing meets them.
    """

    pins: tuple[Pin, ...]
    off_rim: tuple[int, ...]
    dominoes: tuple[Slot, ...]

    def __init__(
        self,
        pins: PinsLike = (),
        *,
        off_rim: Iterable[int] = (),
        dominoes: PairsOfCells = (),
    ) -> None:
        with expecting("pins map a cell (row, column) to a number, off_rim is a list of numbers"):
            off_rim = tuple(sorted(set(map(operator.index, off_rim))))
            vars(self).update(
                pins=sorted_pins(pins), off_rim=off_rim, dominoes=sorted_slots(dominoes)
            )

    def __bool__(self) -> bool:
        return bool(self.pins or self.off_rim or self.dominoes)


NO_CONDITIONS = Conditions()


@dataclass(frozen=True)
class Layout(Drawable):
    """One arrangement: the number of each of `figure.squares`, and where the dominoes lie."""

    figure: Figure
    numbers: tuple[int, ...]
    dominoes: Solution

    @property
    def grid(self) -> Grid:
        """The number in each cell, with None for a gap."""
        return tuple(
            tuple(
                number_at(self, (row, column)) if mark == CELL else None
                for column, mark in enumerate(marks)
            )
            for row, marks in enumerate(self.figure.outline)
        )


@dataclass(frozen=True)
class CluePuzzle(Drawable):
    """A figure with some squares numbered (`clues.pins`) and dominoes drawn (`clues.dominoes`).

    A generated puzzle has exactly one arrangement, its `answer`. One that was typed has no
    `answer` until it is solved. A player's `progress` is kept apart from the clues.
    """

    figure: Figure
    clues: Conditions
    answer: Layout | None = None
    title: str = ""
    progress: Progress = NO_PROGRESS

    def __post_init__(self) -> None:
        check_conditions(self.figure, self.clues)
        check_progress(self.figure, self.progress)

    @property
    def shown(self) -> dict[Cell, int]:
        """The number in each cell of the numbered squares."""
        return spread(self.figure, self.clues.pins)


@dataclass(frozen=True)
class Challenge(Drawable):
    """A bare figure and conditions that `solutions` layouts meet. `answer` is one of them."""

    figure: Figure
    conditions: Conditions
    solutions: int
    answer: Layout
    title: str = ""
    progress: Progress = NO_PROGRESS

    def __post_init__(self) -> None:
        check_progress(self.figure, self.progress)

    @property
    def text(self) -> Phrase:
        """The conditions and the number of solutions, in words to print under the outline."""
        figure, conditions = self.figure, self.conditions
        pins = tuple(
            Phrase("challenge.pin", number=number, square=_square_name(figure, cell))
            for cell, number in conditions.pins
        )
        tasks = [Phrase("challenge.put", pins=Listing(pins))] if pins else []
        tasks += [Phrase("challenge.off_rim", number=number) for number in conditions.off_rim]
        tasks += [
            Phrase("challenge.domino", one=_place(one), other=_place(other))
            for one, other in conditions.dominoes
        ]
        task = Listing(tuple(tasks)) if tasks else Phrase("challenge.any")
        return Phrase("challenge.text", Task=task, count=self.solutions)


AnyFigure = Figure | Layout | CluePuzzle | Challenge
"""A figure in any form that can be stored or drawn."""


def figure_in(item: AnyFigure) -> Figure:
    return item if isinstance(item, Figure) else item.figure


def as_clue_puzzle(item: AnyFigure | str) -> CluePuzzle:
    """All that is given, as clues: nothing for a bare figure, and everything for a layout."""
    match item:
        case Layout(figure, numbers, dominoes):
            clues = Conditions(zip(figure.squares, numbers, strict=True), dominoes=dominoes)
            return CluePuzzle(figure, clues, item, figure.name)
        case Challenge():
            return CluePuzzle(item.figure, item.conditions, item.answer, item.title, item.progress)
        case CluePuzzle():
            return item
    figure = as_figure(item)
    return CluePuzzle(figure, NO_CONDITIONS, title=figure.name)


def check_conditions(figure: Figure, conditions: Conditions) -> None:
    """Refuse cells and numbers that the figure does not have."""
    if not isinstance(conditions, Conditions):
        raise InputError("give conditions as a Conditions, such as Conditions({(0, 7): 6})")
    for cell, number in conditions.pins:
        figure.square_at(cell)
        _check_number(figure, number, Phrase("condition.pin", cell=cell_name(cell), number=number))
    for number in conditions.off_rim:
        _check_number(figure, number, Phrase("condition.off_rim", number=number))
    for slot in conditions.dominoes:
        if not set(slot) <= set(figure.cells):
            raise InputError(Phrase("condition.domino", slot=slot_name(slot)))


def _check_number(figure: Figure, number: int, fault: str) -> None:
    if not 0 <= number <= figure.order:
        raise InputError(Phrase("condition.numbers", fault=fault, order=figure.order))


def check_progress(figure: Figure, progress: Progress) -> None:
    if not isinstance(progress, Progress):
        raise InputError("give progress as a Progress, such as Progress({(0, 7): 6})")
    check_conditions(figure, Conditions(progress.numbers, dominoes=progress.placed))
    for slot in progress.walls:
        if not set(slot) <= set(figure.cells):
            raise InputError(Phrase("condition.wall", slot=slot_name(slot)))


def joined(one: Conditions, other: Conditions) -> Conditions:
    return Conditions(
        one.pins + other.pins,
        off_rim=one.off_rim + other.off_rim,
        dominoes=one.dominoes + other.dominoes,
    )


def free_numbers(figure: Figure, conditions: Conditions) -> list[int]:
    """The numbers that no condition names. Swapping any of them keeps the conditions met."""
    named = {number for _, number in conditions.pins}.union(conditions.off_rim)
    return [number for number in range(figure.order + 1) if number not in named]


def number_at(layout: Layout, cell: Cell) -> int:
    return layout.numbers[layout.figure.square_at(cell)]


def spread(figure: Figure, pins: tuple[Pin, ...]) -> dict[Cell, int]:
    """Each pin's number in all its square. Pins that clash in one square all stay in sight."""
    squares = {corner_of(figure, cell): number for cell, number in pins}
    return {cell: n for corner, n in squares.items() for cell in square_cells(corner)} | dict(pins)


def corner_squares(figure: Figure) -> dict[Cell, str]:
    """The squares at the ends of the top and bottom rows, with the keys of their names."""
    names: dict[Cell, str] = {}
    for side, row in (("top", figure.squares[0][0]), ("bottom", figure.squares[-1][0])):
        first, *others = (corner for corner in figure.squares if corner[0] == row)
        names |= {first: f"{side}_left", others[-1]: f"{side}_right"} if others else {first: side}
    return names


def _square_name(figure: Figure, cell: Cell) -> Phrase:
    if name := corner_squares(figure).get(corner_of(figure, cell)):
        return Phrase(f"challenge.{name}")
    return Phrase("challenge.square_at", place=_place(cell))


def _place(cell: Cell) -> Phrase:
    return Phrase("challenge.place", row=cell[0] + 1, column=cell[1] + 1)
