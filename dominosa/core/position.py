"""How far a player has got, on a grid or a square figure."""

import operator
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from dominosa.core.cells import Cell, Slot, parse_cell, slot_between
from dominosa.core.errors import InputError
from dominosa.core.phrases import Phrase

Pin = tuple[Cell, int]
"""A cell, and the number that the square holding it must show."""
PinsLike = Mapping[Cell, int] | Iterable[Pin]
PairsOfCells = Iterable[Iterable[Iterable[int]]]
_PIN = re.compile(r"([^=]+)=\s*([0-9]{1,9})\s*")


@dataclass(frozen=True, init=False)
class Progress:
    """A player's moves: the `numbers` written, the dominoes `placed`, and the `walls` drawn.

    They are kept sorted, and may well be wrong. Only a square figure has numbers to write.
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


def parse_pin(text: str) -> Pin:
    if not (match := _PIN.fullmatch(text)):
        raise InputError(Phrase("condition.not_a_pin", text=repr(text[:40])))
    return parse_cell(match[1]), int(match[2])


def parse_pins(text: str) -> list[Pin]:
    """Pins separated by commas, semicolons or spaces."""
    closed_up = "=".join(part.strip() for part in text.split("="))
    return [parse_pin(pin) for pin in re.split(r"[\s,;]+", closed_up) if pin]


def sorted_pins(pins: PinsLike) -> tuple[Pin, ...]:
    pairs = pins.items() if isinstance(pins, Mapping) else pins
    return tuple(sorted({(_cell(cell), operator.index(number)) for cell, number in pairs}))


def sorted_slots(pairs: PairsOfCells) -> tuple[Slot, ...]:
    return tuple(sorted({slot_between(_cell(one), _cell(other)) for one, other in pairs}))


@contextmanager
def expecting(form: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (TypeError, ValueError):
        raise InputError(f"{form}, and a domino is a pair of cells") from None


def _cell(cell: Iterable[int]) -> Cell:
    row, column = map(operator.index, cell)
    return row, column


NO_PROGRESS = Progress()
