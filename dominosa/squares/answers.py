"""The answers of a batch of puzzles, spread over a figure's essentially different layouts."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from random import Random

from dominosa.core.deadline import Deadline
from dominosa.core.errors import NoSolutionError
from dominosa.squares import native
from dominosa.squares.conditions import NO_CONDITIONS
from dominosa.squares.figure import Figure
from dominosa.squares.geometry import symmetries
from dominosa.squares.layout import Layout
from dominosa.squares.sameness import renumbered
from dominosa.squares.searching import LISTABLE_ORDER
from dominosa.squares.solving import random_layout

_MOST_DRAWS = 5


@lru_cache(maxsize=4)
def standard_layouts(figure: Figure) -> list[Layout]:
    """Those of a figure that is small enough to list, one for all its renumberings."""
    found = native.layouts(figure, NO_CONDITIONS, Deadline())
    return sorted(found, key=lambda layout: (layout.dominoes, layout.numbers))


class Answers:
    def __init__(self, figure: Figure, used: Iterable[Layout], deadline: Deadline) -> None:
        self._figure, self._deadline, self._symmetries = figure, deadline, symmetries(figure)
        self._uses = Counter(self._essence(each) for each in used if each.figure == figure)

    def draw(self, rng: Random) -> Layout:
        """One of those used least so far, numbered at random."""
        is_listable = self._figure.order <= LISTABLE_ORDER
        layout = self._from_list(rng) if is_listable else self._by_search(rng)
        self._uses[self._essence(layout)] += 1
        return layout

    def _from_list(self, rng: Random) -> Layout:
        if not self._listed:
            raise NoSolutionError("the figure has no layout")
        least = min(self._uses[essence] for _, essence in self._listed)
        layout = rng.choice([each for each, key in self._listed if self._uses[key] == least])
        numbers = list(range(self._figure.order + 1))
        layout = replace(layout, figure=self._figure)  # an equal figure may have another name
        return renumbered(layout, numbers, rng.sample(numbers, len(numbers)))

    def _by_search(self, rng: Random) -> Layout:
        """A large figure has so many layouts that a repeat is rare."""
        for _ in range(_MOST_DRAWS):
            layout = random_layout(self._figure, NO_CONDITIONS, rng, self._deadline)
            if not self._uses[self._essence(layout)]:
                break
        return layout

    @cached_property
    def _listed(self) -> list[tuple[Layout, Hashable]]:
        return [(layout, self._essence(layout)) for layout in standard_layouts(self._figure)]

    def _essence(self, layout: Layout) -> Hashable:
        """The same for layouts that differ only by renumbering and the figure's symmetries."""
        images = []
        for symmetry in self._symmetries:
            numbers = [
                layout.numbers[symmetry.squares.index(at)] for at in range(len(layout.numbers))
            ]
            dominoes = tuple(sorted(map(symmetry.slot, layout.dominoes)))
            images.append((dominoes, tuple(map(numbers.index, numbers))))
        return min(images)
