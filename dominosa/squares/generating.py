"""Making clue puzzles and open challenges."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import count as naturals
from random import Random
from typing import TypeVar

from dominosa.core.cells import Slot
from dominosa.core.deadline import Deadline
from dominosa.core.errors import GaveUpError, InputError, TimeLimitError
from dominosa.core.verdicts import Verdict
from dominosa.core.words import plural
from dominosa.squares import counting
from dominosa.squares.conditions import NO_CONDITIONS, Conditions, Pin, check_conditions
from dominosa.squares.figure import Figure
from dominosa.squares.geometry import rim_squares
from dominosa.squares.layout import Layout
from dominosa.squares.named import FigureLike, as_figure
from dominosa.squares.puzzles import Challenge, CluePuzzle, corner_squares
from dominosa.squares.searching import LISTABLE_ORDER, solver_named
from dominosa.squares.solving import judge, random_layout

Made = TypeVar("Made")
Clue = TypeVar("Clue")

_MOST_REPEATS = 200


def clue_puzzles(
    figure: FigureLike = "classic",
    count: int = 1,
    *,
    seed: int,
    extra: int = 0,
    time_limit: float | None = None,
) -> Iterator[CluePuzzle]:
    """Different puzzles, each with exactly one arrangement, as CP-SAT confirms.

    No clue is spare, and a domino is drawn only where numbers alone would not do. `extra` adds so
    many more clues: numbered squares while there are any, then dominoes.
    """
    if extra < 0:
        raise InputError(f"the number of extra clues cannot be {extra}")
    shape, deadline = as_figure(figure), Deadline(time_limit)

    def make(rng: Random) -> CluePuzzle:
        answer = random_layout(shape, NO_CONDITIONS, rng, deadline)
        clues = _clues(answer, extra, rng, deadline)
        if not _is_unique(shape, clues, "cpsat", deadline):
            raise AssertionError(f"CP-SAT does not confirm that {clues} is unique")
        return CluePuzzle(shape, clues, answer)

    return _different(make, lambda puzzle: puzzle.clues, count, f"{seed}/{shape}", "puzzle")


def challenges(
    figure: FigureLike = "classic",
    count: int = 1,
    *,
    seed: int,
    conditions: Conditions | None = None,
    time_limit: float | None = None,
) -> Iterator[Challenge]:
    """Open challenges with different conditions, made up from the seed unless they are given."""
    shape, deadline = as_figure(figure), Deadline(time_limit)
    if conditions is not None:
        check_conditions(shape, conditions)
        if count > 1:
            raise InputError(f"given conditions make one challenge, not {count}")
    if shape.order > LISTABLE_ORDER:
        raise InputError(
            "a challenge states its number of solutions, which is out of reach "
            f"past order {LISTABLE_ORDER}"
        )

    def make(rng: Random) -> Challenge:
        answer = random_layout(shape, conditions or NO_CONDITIONS, rng, deadline)
        asked = _conditions_met_by(answer, rng) if conditions is None else conditions
        counts = counting.count(shape, asked, solver="native", time_limit=deadline.remaining)
        if not counts.exact:
            raise TimeLimitError
        return Challenge(shape, asked, counts.solutions, answer)

    return _different(
        make, lambda challenge: challenge.conditions, count, f"{seed}/{shape}", "challenge"
    )


def _different(
    make: Callable[[Random], Made],
    key: Callable[[Made], Hashable],
    count: int,
    seed: str,
    noun: str,
) -> Iterator[Made]:
    """The noun and the figure are part of the seed, or answers would give each other away."""
    seen: set[Hashable] = set()
    repeats = 0
    for attempt in naturals():
        if len(seen) >= count:
            return
        made = make(Random(f"{noun}/{seed}/{attempt}"))
        repeats = repeats + 1 if key(made) in seen else 0
        if repeats == _MOST_REPEATS:
            raise GaveUpError(f"found only {plural(len(seen), f'different {noun}')}")
        if not repeats:
            seen.add(key(made))
            yield made


def _clues(answer: Layout, extra: int, rng: Random, deadline: Deadline) -> Conditions:
    """Give everything away, then take back what can be spared: the dominoes first."""
    figure = answer.figure
    solver = "native" if figure.order <= LISTABLE_ORDER else "cpsat"

    def suffice(pins: Sequence[Pin], dominoes: Sequence[Slot]) -> bool:
        return _is_unique(figure, Conditions(pins, dominoes=dominoes), solver, deadline)

    all_pins = list(zip(figure.squares, answer.numbers, strict=True))
    rng.shuffle(all_pins)
    all_dominoes = rng.sample(answer.dominoes, len(answer.dominoes))
    dominoes = _needed([all_dominoes], lambda kept: suffice(all_pins, kept))
    pins = _needed([[pin] for pin in all_pins], lambda kept: suffice(kept, dominoes))
    more_pins = [pin for pin in all_pins if pin not in pins][:extra]
    more_dominoes = [slot for slot in all_dominoes if slot not in dominoes]
    return Conditions(pins + more_pins, dominoes=dominoes + more_dominoes[: extra - len(more_pins)])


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


def _is_unique(figure: Figure, clues: Conditions, solver: str, deadline: Deadline) -> bool:
    verdict = judge(figure, clues, solver_named(solver), deadline).verdict
    if verdict is Verdict.UNKNOWN:
        raise TimeLimitError
    return verdict is Verdict.UNIQUE


def _conditions_met_by(layout: Layout, rng: Random) -> Conditions:
    """One or two things that are easy to say: a corner's number, or a number off the rim."""
    figure = layout.figure
    on_rim = {layout.numbers[square] for square in rim_squares(figure)}
    inner = sorted(set(layout.numbers) - on_rim)[:1]
    corners = rng.sample(list(corner_squares(figure)), rng.randint(0 if inner else 1, 2))
    return Conditions(
        {corner: layout.numbers[figure.square_at(corner)] for corner in corners},
        off_rim=inner if len(corners) < 2 else (),
    )
