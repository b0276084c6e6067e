"""The CP-SAT model of a figure. It is independent of the native search."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import pairwise, product
from random import Random

from ortools.sat.python import cp_model

from dominosa.core.cells import Cell, Slot
from dominosa.core.deadline import Deadline
from dominosa.core.tiles import Tile, tile_of
from dominosa.solvers.sat import Model, Values, all_solutions, first_solution
from dominosa.squares.conditions import Conditions, free_numbers
from dominosa.squares.figure import Figure
from dominosa.squares.geometry import Link, links, rim_squares
from dominosa.squares.layout import Layout

Booleans = list[cp_model.IntVar]

# The model is small, Boolean and free of renumberings already, so these steps only cost time.
_PARAMETERS = {
    "linearization_level": 0,
    "cp_model_presolve": False,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}


def layouts(figure: Figure, conditions: Conditions, deadline: Deadline) -> Iterator[Layout]:
    """Every layout in which the free numbers first appear in rising order."""
    model = _Model(figure, conditions, deadline)
    with closing(all_solutions(model.model, deadline, **_PARAMETERS)) as solutions:
        yield from map(model.layout, solutions)


def any_layout(
    figure: Figure,
    conditions: Conditions,
    deadline: Deadline,
    rng: Random,
    walls: Iterable[Slot] = (),
) -> Layout | None:
    """One of `layouts`. Which one may change with the version of OR-Tools."""
    model = _Model(figure, conditions, deadline)
    for slot in walls:
        model.model.add_bool_or(~model.laid[slot])
    values = first_solution(model.model, deadline, random_seed=rng.getrandbits(31), **_PARAMETERS)
    return None if values is None else model.layout(values)


class _Model:
    """The numbers and the dominoes fix every other variable, so each layout is found once."""

    def __init__(self, figure: Figure, conditions: Conditions, deadline: Deadline) -> None:
        self.figure, self.model = figure, Model()
        self.numbers = range(figure.order + 1)
        self.shows = [self._booleans(len(self.numbers)) for _ in figure.squares]
        self.links = links(figure)
        self.laid = dict(zip(self.links, self._booleans(len(self.links)), strict=True))
        self._number_the_squares()
        self._cover_the_cells()
        self._use_each_tile(deadline)
        self._meet(conditions)
        self._order(free_numbers(figure, conditions))

    def layout(self, values: Values) -> Layout:
        numbers = [[values[shown.index] for shown in square].index(1) for square in self.shows]
        dominoes = [slot for slot, laid in self.laid.items() if values[laid.index]]
        return Layout(self.figure, tuple(numbers), tuple(dominoes))

    def _booleans(self, count: int) -> Booleans:
        return [self.model.new_bool_var("") for _ in range(count)]

    def _number_the_squares(self) -> None:
        for square in self.shows:
            self.model.add_exactly_one(square)
        for squares in zip(*self.shows, strict=True):
            self.model.add(sum(squares) == len(self.shows) // len(self.numbers))

    def _cover_the_cells(self) -> None:
        covers: defaultdict[Cell, Booleans] = defaultdict(list)
        for slot, laid in self.laid.items():
            for cell in slot:
                covers[cell].append(laid)
        for dominoes in covers.values():
            self.model.add_exactly_one(dominoes)

    def _use_each_tile(self, deadline: Deadline) -> None:
        """A Boolean for each link and pair of numbers: that tile lies there, that way round."""
        on_link: defaultdict[Link, Booleans] = defaultdict(list)
        for slot, link in self.links.items():
            on_link[link].append(self.laid[slot])
        places: defaultdict[Tile, Booleans] = defaultdict(list)
        for (one, other), dominoes in on_link.items():
            deadline.check()
            pairs = [(a, b) for a, b in product(self.numbers, repeat=2) if one != other or a == b]
            lies = dict(zip(pairs, self._booleans(len(pairs)), strict=True))
            [unused] = self._booleans(1)
            self.model.add_exactly_one(unused, *dominoes)
            self.model.add_exactly_one(unused, *lies.values())
            for end, square in enumerate((one, other)):
                for number, shown in enumerate(self.shows[square]):
                    ways = [there for pair, there in lies.items() if pair[end] == number]
                    self.model.add_at_most_one(~shown, *ways)
                    self.model.add_bool_or(~shown, unused, *ways)
            for pair, there in lies.items():
                places[tile_of(*pair)].append(there)
        for choices in places.values():
            self.model.add_exactly_one(choices)
        # Implied, but CP-SAT is slow to see that too many squares would each need a double.
        inside = [self.laid[slot] for slot, (one, other) in self.links.items() if one == other]
        self.model.add(sum(inside) <= len(self.numbers))

    def _meet(self, conditions: Conditions) -> None:
        for cell, number in conditions.pins:
            self.model.add_bool_or(self.shows[self.figure.square_at(cell)][number])
        for number in conditions.off_rim:
            for square in sorted(rim_squares(self.figure)):
                self.model.add_bool_or(~self.shows[square][number])
        for slot in conditions.dominoes:
            self.model.add_bool_or(self.laid[slot])

    def _order(self, free: list[int]) -> None:
        """Of all renumberings, keep the one where the free numbers first appear in rising order."""
        for lower, higher in pairwise(free):
            for at, square in enumerate(self.shows):
                self.model.add_bool_or(
                    ~square[higher], *(before[lower] for before in self.shows[:at])
                )
