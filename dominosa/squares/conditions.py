"""What may be asked of a layout beyond the rules."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass

from dominosa.core.cells import Slot, cell_name, slot_name
from dominosa.core.errors import InputError
from dominosa.core.position import (
    PairsOfCells,
    Pin,
    PinsLike,
    Position,
    expecting,
    sorted_pins,
    sorted_slots,
)
from dominosa.squares.figure import Figure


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


def check_conditions(figure: Figure, conditions: Conditions) -> None:
    """Refuse cells and numbers that the figure does not have."""
    if not isinstance(conditions, Conditions):
        raise InputError("give conditions as a Conditions, such as Conditions({(0, 7): 6})")
    for cell, number in conditions.pins:
        figure.square_at(cell)
        _check_number(figure, number, f"{cell_name(cell)} cannot show {number}")
    for number in conditions.off_rim:
        _check_number(figure, number, f"there is no {number} to keep off the rim")
    for slot in conditions.dominoes:
        if not set(slot) <= set(figure.cells):
            raise InputError(f"the domino {slot_name(slot)} lies outside the figure")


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


def _check_number(figure: Figure, number: int, fault: str) -> None:
    if not 0 <= number <= figure.order:
        raise InputError(f"{fault}: this figure has the numbers 0 to {figure.order}")


NO_CONDITIONS = Conditions()


def check_progress(figure: Figure, progress: Position) -> None:
    if not isinstance(progress, Position):
        raise InputError("give progress as a Progress, such as Progress({(0, 7): 6})")
    check_conditions(figure, Conditions(progress.numbers, dominoes=progress.placed))
    for slot in progress.walls:
        if not set(slot) <= set(figure.cells):
            raise InputError(f"the wall across {slot_name(slot)} lies outside the figure")
