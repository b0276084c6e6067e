"""What is known of a figure, as the bits of one integer.

A *candidate* is a domino on a slot, or a number in a square. Its bit says that it is ruled out, and
the same bit moved up by `Candidates.size` that it is taken. A set of such *facts* is their union.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from dominosa.core.cells import Slot
from dominosa.core.position import Pin
from dominosa.squares.figure import Figure, links, rim_squares
from dominosa.squares.puzzles import Conditions, Layout


class Border(NamedTuple):
    """The slots that join two squares, or lie inside one. They would all show the same tile."""

    one: int
    other: int
    slots: int


class Candidates:
    """The bit of each candidate of a figure, and the sets of them that the rules look at."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.numbers = range(figure.order + 1)
        self.squares_a_number = len(figure.squares) // len(self.numbers)
        joined = links(figure)
        pins = [(corner, number) for corner in figure.squares for number in self.numbers]
        self.size = len(joined) + len(pins)
        self.all = (1 << self.size) - 1
        self.of_slot = {slot: 1 << at for at, slot in enumerate(joined)}
        self._of_pin = {pin: 1 << at for at, pin in enumerate(pins, len(joined))}
        self._slots = {bit: slot for slot, bit in self.of_slot.items()}
        self._pins = {bit: pin for pin, bit in self._of_pin.items()}

        self.showing = [[self._of_pin[at, n] for n in self.numbers] for at in figure.squares]
        """By square and number."""
        self.of_square = list(map(sum, self.showing))
        self.of_number = list(map(sum, zip(*self.showing, strict=True)))
        self.of_cell = dict.fromkeys(figure.cells, 0)
        on_link = dict.fromkeys(joined.values(), 0)
        for slot, bit in self.of_slot.items():
            on_link[joined[slot]] |= bit
            for cell in slot:
                self.of_cell[cell] |= bit
        self.borders = [Border(*link, slots) for link, slots in on_link.items()]
        self.border_of = {bit: border for border in self.borders for bit in bits(border.slots)}
        self.all_slots = sum(self.of_slot.values())
        self.ways_out = [
            (cell, inside := slots & on_link[2 * (figure.square_at(cell),)], slots ^ inside)
            for cell, slots in self.of_cell.items()
        ]
        """Each cell, with its slots inside its square and those that lead out."""
        self.choices = [*self.of_cell.values(), *self.of_square]
        """Of each of these sets of candidates, exactly one is taken."""
        self._rivals = dict.fromkeys(bits(self.all), 0)
        for choice in self.choices:
            for candidate in bits(choice):
                self._rivals[candidate] |= choice ^ candidate

    def taking(self, candidates: int) -> int:
        """The facts that anyone can see once these candidates are taken."""
        facts = candidates << self.size
        for candidate in bits(candidates):
            facts |= self._rivals[candidate]
        return facts

    def taken(self, facts: int) -> int:
        return facts >> self.size

    def left(self, facts: int) -> int:
        """The candidates that are not ruled out. `~facts` is negative, which makes `&` slow."""
        return self.all & ~facts

    def slots_in(self, candidates: int) -> tuple[Slot, ...]:
        return tuple(self._slots[bit] for bit in bits(candidates) if bit in self._slots)

    def pins_in(self, candidates: int) -> tuple[Pin, ...]:
        return tuple(self._pins[bit] for bit in bits(candidates) if bit in self._pins)

    def among(self, pins: Iterable[Pin], slots: Iterable[Slot]) -> int:
        numbers = {self.showing[self.figure.square_at(cell)][number] for cell, number in pins}
        return sum(numbers.union(map(self.of_slot.__getitem__, slots)))

    def in_layout(self, layout: Layout) -> int:
        return self.among(zip(self.figure.squares, layout.numbers, strict=True), layout.dominoes)

    def given(self, clues: Conditions) -> int:
        facts = self.taking(self.among(clues.pins, clues.dominoes))
        for number in clues.off_rim:
            facts |= sum(self.showing[square][number] for square in rim_squares(self.figure))
        return facts

    def is_finished(self, facts: int) -> bool:
        taken = self.taken(facts)
        return all(choice & taken for choice in self.choices)


candidates_of = lru_cache(maxsize=16)(Candidates)


def bits(mask: int) -> Iterator[int]:
    """Each bit by itself, the lowest first."""
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit
