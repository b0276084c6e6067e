"""Making clue puzzles and open challenges."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count as naturals
from random import Random
from typing import TypeVar

from dominosa.core.cells import Slot
from dominosa.core.deadline import Deadline
from dominosa.core.errors import GaveUpError, InputError, NoSolutionError, TimeLimitError
from dominosa.core.messages import about
from dominosa.core.phrases import Phrase
from dominosa.core.position import Pin
from dominosa.core.repeats import distinct
from dominosa.core.verdicts import Level
from dominosa.core.words import listing
from dominosa.squares.checker import check
from dominosa.squares.count import count as count_layouts
from dominosa.squares.deduction.engine import Deduction
from dominosa.squares.figure import Figure, rim_squares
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
    free_numbers,
    joined,
    number_at,
)
from dominosa.squares.rivals import Rivals, standard_layouts
from dominosa.squares.solve import random_layout
from dominosa.squares.solvers import LISTABLE_ORDER
from dominosa.squares.symmetry import SymmetryGroup, identity, renumbered

Made = TypeVar("Made")
Clue = TypeVar("Clue")

LEVELS: tuple[Level, ...] = (Level.EASY, Level.MEDIUM, Level.HARD)
"""Those that can be asked for."""
_MOST_ANSWERS = 10
_TRIES_AN_ANSWER = 30
_MOST_DISGUISES = 20
_MOST_DRAWS = 5


def clue_puzzles(
    figure: FigureLike = "classic",
    count: int = 1,
    *,
    seed: int,
    extra: int = 0,
    level: Level | str | None = None,
    conditions: Conditions = NO_CONDITIONS,
    avoid: Iterable[Layout] = (),
    time_limit: float | None = None,
) -> Iterator[CluePuzzle]:
    """Different puzzles, each with exactly one arrangement, as CP-SAT confirms.

    No clue is spare, and a domino is drawn only where numbers alone would not do. With a `level`,
    a clue is spare if that level's rules can do without it. `extra` adds so many more clues:
    numbered squares while there are any, then dominoes. Up to renumbering and symmetry, no answer
    comes twice, or is one to `avoid`, until the figure has no other. The `conditions` are among the
    clues of each, spare or not.
    """
    if extra < 0:
        raise InputError(f"the number of extra clues cannot be {extra}")
    if level is not None and level not in LEVELS:
        raise InputError(f"a clue puzzle's level is {listing(LEVELS, 'or')}, not {str(level)!r}")
    figure, deadline = as_figure(figure), Deadline(time_limit)
    check_conditions(figure, conditions)
    answers = _Answers(figure, conditions, avoid, deadline)

    def make(rng: Random) -> CluePuzzle:
        if level is not None:
            return _graded(answers, Level(level), extra, rng, deadline)
        rivals = Rivals(answers.draw(rng), deadline)
        return _confirmed(_choose_clues(rivals, conditions, None, extra, rng, deadline), rivals)

    made = _new_ones_first(_attempts(make, f"{level or 'puzzle'}/{seed}/{figure}"))
    return distinct(made, count, lambda puzzle: puzzle.clues)


def challenges(
    figure: FigureLike = "classic",
    count: int = 1,
    *,
    seed: int,
    conditions: Conditions | None = None,
    time_limit: float | None = None,
) -> Iterator[Challenge]:
    """Open challenges with different conditions, made up from the seed unless they are given."""
    figure, deadline = as_figure(figure), Deadline(time_limit)
    if conditions is not None:
        check_conditions(figure, conditions)
        if count > 1:
            raise InputError(about("count", Phrase("figure_fault.one_challenge", count=count)))
    if figure.order > LISTABLE_ORDER:
        raise InputError(Phrase("figure_fault.uncountable", order=LISTABLE_ORDER))

    def make(rng: Random) -> Challenge:
        answer = random_layout(figure, conditions or NO_CONDITIONS, rng, deadline)
        asked = _conditions_met_by(answer, rng) if conditions is None else conditions
        counts = count_layouts(figure, asked, solver="native", time_limit=deadline.remaining)
        if not counts.exact:
            raise TimeLimitError
        return Challenge(figure, asked, counts.solutions, answer)

    made = _attempts(make, f"challenge/{seed}/{figure}")
    return distinct(made, count, lambda challenge: challenge.conditions)


def _attempts(make: Callable[[Random], Made], seed: str) -> Iterator[Made]:
    """Kind, level and figure belong in the seed, or answers would give each other away."""
    return (make(Random(f"{seed}/{attempt}")) for attempt in naturals())


def _conditions_met_by(layout: Layout, rng: Random) -> Conditions:
    """One or two things that are easy to say: a corner's number, or a number off the rim."""
    figure = layout.figure
    on_rim = {layout.numbers[square] for square in rim_squares(figure)}
    inner = sorted(set(layout.numbers) - on_rim)[:1]
    corners = rng.sample(list(corner_squares(figure)), rng.randint(0 if inner else 1, 2))
    return Conditions(
        {corner: number_at(layout, corner) for corner in corners},
        off_rim=inner if len(corners) < 2 else (),
    )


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


class _Answers:
    """The answers of a batch, spread over the figure's essentially different layouts."""

    def __init__(
        self, figure: Figure, conditions: Conditions, used: Iterable[Layout], deadline: Deadline
    ) -> None:
        self.conditions = conditions
        self._figure = figure
        self._deadline = deadline
        self._form = SymmetryGroup(figure, NO_CONDITIONS).canonical_form
        self._uses = Counter(self._form(each) for each in used if each.figure == figure)

    def draw(self, rng: Random) -> Layout:
        """One of those used least so far, numbered at random."""
        is_listed = self._figure.order <= LISTABLE_ORDER and not self.conditions
        layout = self._from_list(rng) if is_listed else self._by_search(rng)
        self._uses[self._form(layout)] += 1
        return layout

    def _from_list(self, rng: Random) -> Layout:
        if not self._listed:
            raise NoSolutionError(Phrase("figure_fault.no_layout"))
        least = min(self._uses[form] for _, form in self._listed)
        layout = rng.choice([each for each, key in self._listed if self._uses[key] == least])
        numbers = list(range(self._figure.order + 1))
        layout = replace(layout, figure=self._figure)  # an equal figure may have another name
        return renumbered(layout, numbers, rng.sample(numbers, len(numbers)))

    def _by_search(self, rng: Random) -> Layout:
        """For conditions, and for a large figure, whose layouts are too many to list."""
        for _ in range(_MOST_DRAWS):
            layout = random_layout(self._figure, self.conditions, rng, self._deadline)
            if not self._uses[self._form(layout)]:
                break
        return layout

    @cached_property
    def _listed(self) -> list[tuple[Layout, Hashable]]:
        return [(layout, self._form(layout)) for layout in standard_layouts(self._figure)]


def _graded(
    answers: _Answers, level: Level, extra: int, rng: Random, deadline: Deadline
) -> CluePuzzle:
    """What is left of the clues may need no rule of the level, so it takes a few tries."""
    for _ in range(_MOST_ANSWERS):
        rivals = Rivals(answers.draw(rng), deadline)
        for _ in range(_TRIES_AN_ANSWER):
            puzzle = _choose_clues(rivals, answers.conditions, level, extra, rng, deadline)
            if grade_unique(puzzle, rivals.answer, deadline).level is level:
                return _confirmed(puzzle, rivals)
    key = "figure_fault.no_level_spare" if extra else "figure_fault.no_level"
    fault = Phrase(key, level=Phrase(f"level.{level}"), extra=extra)
    raise GaveUpError(about("level", fault))


def _choose_clues(
    rivals: Rivals,
    fixed: Conditions,
    level: Level | None,
    extra: int,
    rng: Random,
    deadline: Deadline,
) -> CluePuzzle:
    """Give everything away, then take back what can be spared: the dominoes first.

    The `fixed` clues are never taken back.
    """
    answer = rivals.answer
    figure = answer.figure
    pinned = {figure.square_at(cell) for cell, _ in fixed.pins}

    def suffice(pins: Sequence[Pin], dominoes: Sequence[Slot]) -> bool:
        clues = Conditions([*fixed.pins, *pins], dominoes=[*fixed.dominoes, *dominoes])
        return _lead_to(rivals, clues, level, deadline)

    numbered = zip(figure.squares, answer.numbers, strict=True)
    all_pins = [pin for square, pin in enumerate(numbered) if square not in pinned]
    rng.shuffle(all_pins)
    free_dominoes = [slot for slot in answer.dominoes if slot not in fixed.dominoes]
    all_dominoes = rng.sample(free_dominoes, len(free_dominoes))
    dominoes = _needed([all_dominoes], lambda kept: suffice(all_pins, kept))
    pins = _needed([[pin] for pin in all_pins], lambda kept: suffice(kept, dominoes))
    more_pins = [pin for pin in all_pins if pin not in pins][:extra]
    spare_dominoes = [slot for slot in all_dominoes if slot not in dominoes]
    more_dominoes = spare_dominoes[: extra - len(more_pins)]
    clues = Conditions(pins + more_pins, dominoes=dominoes + more_dominoes)
    return CluePuzzle(figure, joined(fixed, clues), answer)


def _confirmed(puzzle: CluePuzzle, rivals: Rivals) -> CluePuzzle:
    if check(rivals.answer, puzzle.clues) or rivals.exist_by_cpsat(puzzle.clues):
        raise AssertionError(f"CP-SAT does not confirm that {puzzle.clues} is unique")
    return puzzle


def _lead_to(rivals: Rivals, clues: Conditions, level: Level | None, deadline: Deadline) -> bool:
    """The cheapest test first. What the rules finish is unique, and trials are slow to fail."""
    if len(free_numbers(rivals.answer.figure, clues)) > 1:
        return False
    deduction = Deduction.start(clues, rivals.answer, deadline)
    if deduction.finishes(min(level or Level.MEDIUM, Level.MEDIUM)):
        return True
    if level is not None and level < Level.HARD:
        return False
    if rivals.exist(clues):
        return False
    return level is None or deduction.finishes(level)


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
