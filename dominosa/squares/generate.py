"""Making clue puzzles and open challenges."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count as naturals
from random import Random
from typing import TypeVar

from dominosa.core.deadline import Deadline
from dominosa.core.errors import GaveUpError, InputError, TimeLimitError
from dominosa.core.repeats import distinct
from dominosa.core.verdicts import Level
from dominosa.core.words import listing, plural
from dominosa.squares.clues import Answers, choose_clues, is_unique_by_cpsat
from dominosa.squares.count import count as count_layouts
from dominosa.squares.figure import rim_squares
from dominosa.squares.grade import grade_unique
from dominosa.squares.named import FigureLike, as_figure
from dominosa.squares.puzzles import (
    NO_CONDITIONS,
    Challenge,
    CluePuzzle,
    Conditions,
    Layout,
    check_conditions,
    corner_squares,
)
from dominosa.squares.solve import random_layout
from dominosa.squares.solvers import LISTABLE_ORDER
from dominosa.squares.symmetry import identity

Made = TypeVar("Made")

LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD)
"""Those that can be asked for."""
_MOST_ANSWERS = 10
_TRIES_AN_ANSWER = 30
_MOST_DISGUISES = 20


def clue_puzzles(
    figure: FigureLike = "classic",
    count: int = 1,
    *,
    seed: int,
    extra: int = 0,
    level: Level | str | None = None,
    avoid: Iterable[Layout] = (),
    time_limit: float | None = None,
) -> Iterator[CluePuzzle]:
    """Different puzzles, each with exactly one arrangement, as CP-SAT confirms.

    No clue is spare, and a domino is drawn only where numbers alone would not do. With a `level`,
    a clue is spare if that level's rules can do without it. `extra` adds so many more clues:
    numbered squares while there are any, then dominoes. Up to renumbering and symmetry, no answer
    comes twice, or is one to `avoid`, until the figure has no other.
    """
    if extra < 0:
        raise InputError(f"the number of extra clues cannot be {extra}")
    if level is not None and level not in LEVELS:
        raise InputError(f"a clue puzzle's level is {listing(LEVELS, 'or')}, not {str(level)!r}")
    shape, deadline = as_figure(figure), Deadline(time_limit)
    answers = Answers(shape, avoid, deadline)

    def make(rng: Random) -> CluePuzzle:
        if level is None:
            answer = answers.draw(rng)
            puzzle = CluePuzzle(shape, choose_clues(answer, None, extra, rng, deadline), answer)
        else:
            puzzle = _graded(answers, Level(level), extra, rng, deadline)
        if not is_unique_by_cpsat(shape, puzzle.clues, deadline):
            raise AssertionError(f"CP-SAT does not confirm that {puzzle.clues} is unique")
        return puzzle

    made = _new_ones_first(_attempts(make, f"{level or 'puzzle'}/{seed}/{shape}"))
    return distinct(made, count, lambda puzzle: puzzle.clues)


def _graded(
    answers: Answers, level: Level, extra: int, rng: Random, deadline: Deadline
) -> CluePuzzle:
    """What is left of the clues may need no rule of the level, so it takes a few tries."""
    for _ in range(_MOST_ANSWERS):
        answer = answers.draw(rng)
        for _ in range(_TRIES_AN_ANSWER):
            clues = choose_clues(answer, level, extra, rng, deadline)
            puzzle = CluePuzzle(answer.figure, clues, answer)
            if grade_unique(puzzle, answer, deadline).level is level:
                return puzzle
    spare = f" with {plural(extra, 'extra clue')}" if extra else ""
    raise GaveUpError(f"found no {level} puzzle{spare} on this figure; try an easier level")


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
        counts = count_layouts(shape, asked, solver="native", time_limit=deadline.remaining)
        if not counts.exact:
            raise TimeLimitError
        return Challenge(shape, asked, counts.solutions, answer)

    made = _attempts(make, f"challenge/{seed}/{shape}")
    return distinct(made, count, lambda challenge: challenge.conditions, noun="challenge")


def _attempts(make: Callable[[Random], Made], seed: str) -> Iterator[Made]:
    """Kind, level and figure belong in the seed, or answers would give each other away."""
    return (make(Random(f"{seed}/{attempt}")) for attempt in naturals())


def _new_ones_first(made: Iterator[CluePuzzle]) -> Iterator[CluePuzzle]:
    """A puzzle comes again, turned or renumbered, only once no new ones turn up."""
    seen: set[Hashable] = set()
    disguises = 0
    for puzzle in made:
        if disguises == _MOST_DISGUISES:
            yield puzzle
        elif (key := identity(puzzle)) in seen:
            disguises += 1
        else:
            seen.add(key)
            disguises = 0
            yield puzzle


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
