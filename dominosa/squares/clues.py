"""Choosing the clues that lead to an answer."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from random import Random
from typing import TypeVar

from dominosa.core.cells import Slot
from dominosa.core.deadline import Deadline
from dominosa.core.errors import NoSolutionError, TimeLimitError
from dominosa.core.position import Pin
from dominosa.core.verdicts import Level, Verdict
from dominosa.squares.deduction.engine import Deduction
from dominosa.squares.figure import Figure, symmetries
from dominosa.squares.puzzles import NO_CONDITIONS, Conditions, Layout, free_numbers
from dominosa.squares.solve import judge, random_layout
from dominosa.squares.solvers import LISTABLE_ORDER, native, solver_named
from dominosa.squares.symmetry import renumbered

Clue = TypeVar("Clue")


def choose_clues(
    answer: Layout, level: Level | None, extra: int, rng: Random, deadline: Deadline
) -> Conditions:
    """Give everything away, then take back what can be spared: the dominoes first."""

    def suffice(pins: Sequence[Pin], dominoes: Sequence[Slot]) -> bool:
        return _lead_to(answer, Conditions(pins, dominoes=dominoes), level, deadline)

    all_pins = list(zip(answer.figure.squares, answer.numbers, strict=True))
    rng.shuffle(all_pins)
    all_dominoes = rng.sample(answer.dominoes, len(answer.dominoes))
    dominoes = _needed([all_dominoes], lambda kept: suffice(all_pins, kept))
    pins = _needed([[pin] for pin in all_pins], lambda kept: suffice(kept, dominoes))
    more_pins = [pin for pin in all_pins if pin not in pins][:extra]
    more_dominoes = [slot for slot in all_dominoes if slot not in dominoes]
    return Conditions(pins + more_pins, dominoes=dominoes + more_dominoes[: extra - len(more_pins)])


def is_unique_by_cpsat(figure: Figure, clues: Conditions, deadline: Deadline) -> bool:
    verdict = judge(figure, clues, solver_named("cpsat"), deadline).verdict
    if verdict is Verdict.UNKNOWN:
        raise TimeLimitError
    return verdict is Verdict.UNIQUE


def _lead_to(answer: Layout, clues: Conditions, level: Level | None, deadline: Deadline) -> bool:
    """The cheapest test first. What the rules finish is unique, and trials are slow to fail."""
    figure, deduction = answer.figure, Deduction.start(clues, answer, deadline)
    if len(free_numbers(figure, clues)) > 1:
        return False
    if deduction.finishes(min(level or Level.MEDIUM, Level.MEDIUM)):
        return True
    if level is not None and level < Level.HARD:
        return False
    if figure.order <= LISTABLE_ORDER:
        is_unique = sum(_can_fit(layout, clues) for layout in standard_layouts(figure)) == 1
    else:
        is_unique = is_unique_by_cpsat(figure, clues, deadline)
    return is_unique and (level is None or deduction.finishes(level))


def _can_fit(layout: Layout, clues: Conditions) -> bool:
    """Whether some renumbering of it does."""
    if not all(slot in layout.dominoes for slot in clues.dominoes):
        return False
    names = {(layout.numbers[layout.figure.square_at(cell)], n) for cell, n in clues.pins}
    return len(names) == len(dict(names)) == len({n for _, n in names})


def _needed(groups: list[list[Clue]], suffice: Callable[[list[Clue]], bool]) -> list[Clue]:
    """Drop each group of clues if the rest suffice, or else try its halves.

    A clue that is kept stays needed, since dropping others can only let in more layouts.
    """
    kept = [clue for group in groups for clue in group]
    pending = groups[::-1]
    while pending:
        group = pending.pop()
        if suffice(fewer := [clue for clue in kept if clue not in group]):
            kept = fewer
        elif half := len(group) // 2:
            pending += [group[half:], group[:half]]
    return kept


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
