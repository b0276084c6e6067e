"""Turning, mirroring and renumbering, and when these make two layouts or puzzles the same."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from dominosa.core.cells import Cell, Slot, Solution
from dominosa.squares.figure import Figure
from dominosa.squares.puzzles import AnyFigure, Conditions, Layout, as_clue_puzzle, free_numbers


class Motion(NamedTuple):
    """One of the eight ways to turn or mirror the page. The transposition comes first."""

    transpose: bool
    flip_rows: bool
    flip_columns: bool

    @property
    def is_turn(self) -> bool:
        return sum(self) % 2 == 0

    def move(self, cell: Cell) -> Cell:
        row, column = cell[::-1] if self.transpose else cell
        return -row if self.flip_rows else row, -column if self.flip_columns else column


MOTIONS = [Motion(bool(bits & 4), bool(bits & 2), bool(bits & 1)) for bits in range(8)]


class Symmetry(NamedTuple):
    """A motion that lays a figure on itself, and where it takes each cell and each square."""

    motion: Motion
    cells: dict[Cell, Cell]
    squares: list[int]

    def slot(self, slot: Slot) -> Slot:
        one, other = self.cells[slot[0]], self.cells[slot[1]]
        return (one, other) if one < other else (other, one)


def symmetries(figure: Figure) -> list[Symmetry]:
    """The turns and mirrorings that lay the figure on itself. The first leaves it alone."""
    found = []
    for motion in MOTIONS:
        moved = _starting_at(figure.cells[0], [motion.move(cell) for cell in figure.cells])
        if set(moved) == set(figure.cells):
            cells = dict(zip(figure.cells, moved, strict=True))
            squares = [figure.square_at(cells[corner]) for corner in figure.squares]
            found.append(Symmetry(motion, cells, squares))
    return found


def shape(corners: Collection[Cell]) -> tuple[Cell, ...]:
    """One image of a figure's squares, the same however the figure is turned or mirrored."""
    return min(
        tuple(sorted(_starting_at((0, 0), [motion.move(corner) for corner in corners])))
        for motion in MOTIONS
    )


def _starting_at(start: Cell, cells: list[Cell]) -> list[Cell]:
    """The cells, shifted so that the first in reading order lies at `start`."""
    row, column = min(cells)
    down, right = start[0] - row, start[1] - column
    return [(row + down, column + right) for row, column in cells]


class SymmetryGroup:
    """The renumberings and symmetries that leave a figure, its conditions and walls unchanged."""

    def __init__(
        self, figure: Figure, conditions: Conditions, walls: Collection[Slot] = ()
    ) -> None:
        self.free = free_numbers(figure, conditions)
        self.symmetries = [
            each
            for each in symmetries(figure)
            if _keeps(each, figure, conditions) and all(each.slot(wall) in walls for wall in walls)
        ]
        self._dominoes: Solution = ()
        self._ties: list[Symmetry] | None = None

    def is_first(self, layout: Layout) -> bool:
        """True for just one of the standard layouts that are images of each other: the least."""
        if layout.dominoes != self._dominoes:  # runs of layouts share their dominoes
            self._dominoes, self._ties = layout.dominoes, self._tied_symmetries(layout.dominoes)
        return self._ties is not None and all(
            layout.numbers <= self._standard([layout.numbers[at] for at in symmetry.squares])
            for symmetry in self._ties
        )

    def canonical_form(self, layout: Layout) -> Hashable:
        """The same just for layouts that are images of each other."""
        images = []
        for symmetry in self.symmetries:
            numbers = [n for _, n in sorted(zip(symmetry.squares, layout.numbers, strict=True))]
            dominoes = tuple(sorted(map(symmetry.slot, layout.dominoes)))
            images.append((dominoes, self._standard(numbers)))
        return min(images)

    def _tied_symmetries(self, dominoes: Solution) -> list[Symmetry] | None:
        """Those that map the dominoes to themselves, or None if one gives a lesser tiling."""
        ties = []
        for symmetry in self.symmetries[1:]:
            image = tuple(sorted(map(symmetry.slot, dominoes)))
            if image < dominoes:
                return None
            if image == dominoes:
                ties.append(symmetry)
        return ties

    def _standard(self, numbers: Sequence[int]) -> tuple[int, ...]:
        appearing = [number for number in dict.fromkeys(numbers) if number in self.free]
        return _swapped(numbers, appearing, self.free)


def identity(item: AnyFigure) -> Hashable:
    """Equal just for those whose givens are the same when turned, mirrored or renumbered."""
    puzzle = as_clue_puzzle(item)
    shown, clues = puzzle.shown, puzzle.clues

    def image(motion: Motion) -> tuple[Any, ...]:
        cells = sorted(puzzle.figure.cells, key=motion.move)
        top, left = motion.move(cells[0])

        def place(cell: Cell) -> Cell:
            row, column = motion.move(cell)
            return row - top, column - left

        names = list(dict.fromkeys([None, *map(shown.get, cells), *clues.off_rim]))
        return (
            tuple((place(cell), names.index(shown.get(cell))) for cell in cells),
            tuple(sorted(tuple(sorted(map(place, slot))) for slot in clues.dominoes)),
            tuple(sorted(map(names.index, clues.off_rim))),
        )

    return min(map(image, MOTIONS))


def renumbered(layout: Layout, old: Iterable[int], new: Iterable[int]) -> Layout:
    return replace(layout, numbers=_swapped(layout.numbers, old, new))


def _swapped(numbers: Sequence[int], old: Iterable[int], new: Iterable[int]) -> tuple[int, ...]:
    names = dict(zip(old, new, strict=True))
    return tuple([names.get(number, number) for number in numbers])


def _keeps(symmetry: Symmetry, figure: Figure, conditions: Conditions) -> bool:
    """The rim always goes to the rim, so only pins and dominoes can spoil a symmetry."""
    pins = {(figure.square_at(cell), number) for cell, number in conditions.pins}
    return all((symmetry.squares[square], number) in pins for square, number in pins) and all(
        symmetry.slot(slot) in conditions.dominoes for slot in conditions.dominoes
    )
