"""Choosing the clues that lead to an answer."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from dominosa.core.cells import Slot
from dominosa.core.deadline import Deadline
from dominosa.core.errors import TimeLimitError
from dominosa.core.verdicts import Level, Verdict
from dominosa.squares.answers import standard_layouts
from dominosa.squares.conditions import Conditions, Pin, free_numbers
from dominosa.squares.deducing import Deduction
from dominosa.squares.figure import Figure
from dominosa.squares.layout import Layout
from dominosa.squares.searching import LISTABLE_ORDER, solver_named
from dominosa.squares.solving import judge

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
