"""A player's position on a figure."""

import re
from dataclasses import dataclass

from dominosa.core.cells import Slot, parse_cell, slot_name
from dominosa.core.errors import InputError
from dominosa.squares.conditions import (
    Conditions,
    PairsOfCells,
    Pin,
    PinsLike,
    check_conditions,
    expecting,
    sorted_pins,
    sorted_slots,
)
from dominosa.squares.figure import Figure

_PIN = re.compile(r"([^=]+)=\s*([0-9]{1,9})\s*")


@dataclass(frozen=True, init=False)
class Progress:
    """A player's moves: the `numbers` written, the dominoes `placed`, and the `walls` drawn.

    They are given and kept like the pins and dominoes of `Conditions`, and may well be wrong.
    """

    numbers: tuple[Pin, ...]
    placed: tuple[Slot, ...]
    walls: tuple[Slot, ...]

    def __init__(
        self, numbers: PinsLike = (), placed: PairsOfCells = (), walls: PairsOfCells = ()
    ) -> None:
        with expecting("numbers map a cell (row, column) to a number"):
            vars(self).update(
                numbers=sorted_pins(numbers), placed=sorted_slots(placed), walls=sorted_slots(walls)
            )

    def __bool__(self) -> bool:
        return bool(self.numbers or self.placed or self.walls)

    def __add__(self, more: "Progress") -> "Progress":
        return Progress(
            self.numbers + more.numbers, self.placed + more.placed, self.walls + more.walls
        )


NO_PROGRESS = Progress()


def check_progress(figure: Figure, progress: Progress) -> None:
    if not isinstance(progress, Progress):
        raise InputError("give progress as a Progress, such as Progress({(0, 7): 6})")
    check_conditions(figure, Conditions(progress.numbers, dominoes=progress.placed))
    for slot in progress.walls:
        if not set(slot) <= set(figure.cells):
            raise InputError(f"the wall across {slot_name(slot)} lies outside the figure")


def parse_pin(text: str) -> Pin:
    if not (match := _PIN.fullmatch(text)):
        raise InputError(f"cannot read {text[:40]!r}; write a cell and a number, like r1c8=6")
    return parse_cell(match[1]), int(match[2])


def parse_pins(text: str) -> list[Pin]:
    """Pins separated by commas, semicolons or spaces."""
    closed_up = "=".join(part.strip() for part in text.split("="))
    return [parse_pin(pin) for pin in re.split(r"[\s,;]+", closed_up) if pin]
