"""When two layouts or puzzles are the same up to renumbering, turning and mirroring."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from dominosa.core.cells import Cell, Slot, Solution
from dominosa.squares.figure import MOTIONS, Figure, Motion, Symmetry, symmetries
from dominosa.squares.puzzles import AnyFigure, Conditions, Layout, as_clue_puzzle, free_numbers


class Sameness:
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
