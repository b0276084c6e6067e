"""A figure in no solver's terms, for CP-SAT and for export. It shares nothing with `native`."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise, product

from dominosa.core.cells import Cell, Slot, cell_name, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.position import Pin
from dominosa.core.tiles import Tile, tile_name, tile_of
from dominosa.kinds.problem import Problem
from dominosa.squares.figure import Figure, Link, links, rim_squares
from dominosa.squares.puzzles import NO_CONDITIONS, Conditions, check_conditions


def problem_of(
    figure: Figure, conditions: Conditions = NO_CONDITIONS, deadline: Deadline | None = None
) -> "FigureProblem":
    """It has one solution for each arrangement."""
    check_conditions(figure, conditions)
    return FigureProblem(figure, conditions, deadline or Deadline())


class FigureProblem(Problem):
    """The numbers and the dominoes fix every other variable. `shows` is by square and number."""

    def __init__(self, figure: Figure, conditions: Conditions, deadline: Deadline) -> None:
        super().__init__()
        self.figure, self._numbers = figure, range(figure.order + 1)
        self._names = list(map(cell_name, figure.squares))
        self.shows = [
            [self.variable(f"the square at {name} shows {number}") for number in self._numbers]
            for name in self._names
        ]
        pinned = {figure.square_at(cell): [number] for cell, number in conditions.pins}
        self._possible = [pinned.get(at, self._numbers) for at in range(len(self.shows))]
        self._links = links(figure)
        for slot in self._links:
            self.variable(slot)
        self._number_the_squares()
        self._cover_the_cells()
        self._use_each_tile(deadline)
        self._meet(conditions)

    def keep_in_order(self, free: list[int]) -> None:
        """Of all renumberings, keep the one where the free numbers first appear in rising order."""
        for lower, higher in pairwise(free):
            for at, square in enumerate(self.shows):
                self.at_least(1, [~square[higher], *(before[lower] for before in self.shows[:at])])

    def keep_off(self, walls: Iterable[Slot]) -> None:
        for slot in walls:
            self.at_least(1, [~self.slots[slot]], f"a wall across {slot_name(slot)}")

    def variables_of(self, pins: Iterable[Pin], dominoes: Iterable[Slot]) -> list[int]:
        shown = [self.shows[self.figure.square_at(cell)][number] for cell, number in pins]
        return shown + [self.slots[slot] for slot in dominoes]

    def _number_the_squares(self) -> None:
        for name, square in zip(self._names, self.shows, strict=True):
            self.exactly(1, square, f"the number of the square at {name}")
        for number, squares in enumerate(zip(*self.shows, strict=True)):
            self.exactly(len(squares) // len(self._numbers), squares, f"the squares of {number}")

    def _cover_the_cells(self) -> None:
        covers: defaultdict[Cell, list[int]] = defaultdict(list)
        for slot, laid in self.slots.items():
            for cell in slot:
                covers[cell].append(laid)
        for cell, dominoes in covers.items():
            self.exactly(1, dominoes, cell_name(cell))

    def _use_each_tile(self, deadline: Deadline) -> None:
        on_link: defaultdict[Link, list[int]] = defaultdict(list)
        for slot, link in self._links.items():
            on_link[link].append(self.slots[slot])
        places: defaultdict[Tile, list[int]] = defaultdict(list)
        for link, dominoes in on_link.items():
            deadline.check()
            for pair, there in self._tiles_on(link, dominoes).items():
                places[tile_of(*pair)].append(there)
        for tile, choices in places.items():
            self.exactly(1, choices, tile_name(tile))
        # Implied, but a solver is slow to see that too many squares would each need a double.
        inside = [self.slots[slot] for slot, (one, other) in self._links.items() if one == other]
        self.at_most(len(self._numbers), inside, "the doubles inside squares")

    def _tiles_on(self, link: Link, dominoes: list[int]) -> dict[tuple[int, int], int]:
        """A variable for each pair that the clues allow: that tile lies there, that way round."""
        one, other = (self._names[square] for square in link)
        place = f"inside the square at {one}"
        if one != other:
            place = f"from the square at {one} to that at {other}"
        ends = product(self._possible[link[0]], self._possible[link[1]])
        pairs = [(a, b) for a, b in ends if one != other or a == b]
        lies = {(a, b): self.variable(f"{a}-{b} lies {place}") for a, b in pairs}
        unused = self.variable(f"no tile lies {place}")
        self.exactly(1, [unused, *dominoes], f"the slots {place}")
        self.exactly(1, [unused, *lies.values()], f"the tiles {place}")
        for end, square in enumerate(link):
            ways: dict[int, list[int]] = {number: [] for number in self._possible[square]}
            for pair, there in lies.items():
                ways[pair[end]].append(there)
            for number, showing in ways.items():
                shown = self.shows[square][number]
                self.at_most(1, [~shown, *showing])
                self.at_least(1, [~shown, unused, *showing])
        return lies

    def _meet(self, conditions: Conditions) -> None:
        for cell, number in conditions.pins:
            shown = self.shows[self.figure.square_at(cell)][number]
            self.at_least(1, [shown], f"the clue at {cell_name(cell)}")
        for number in conditions.off_rim:
            for square in sorted(rim_squares(self.figure)):
                self.at_least(1, [~self.shows[square][number]], f"no {number} on the rim")
        for slot in conditions.dominoes:
            self.at_least(1, [self.slots[slot]], f"the domino on {slot_name(slot)}")
