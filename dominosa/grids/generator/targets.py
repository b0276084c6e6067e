"""How hard the puzzles of a batch are to be."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, chain, takewhile
from operator import index
from typing import NamedTuple

from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle, domino_count, one_or_many
from dominosa.core.verdicts import Level
from dominosa.grids.generator.design import Design
from dominosa.kinds.reasoning import Technique

LevelsLike = Level | str | Iterable[Level | str]
ScoresLike = tuple[int | None, int | None]

AUTO = "auto"
HIGHEST_SCORE = 1_000_000_000

# What each level adds to the score of 28 dominoes. benchmarks/difficulty.py checks the effect.
_BANDS = {
    Level.EASY: (0, 47),
    Level.MEDIUM: (57, 97),
    Level.HARD: (107, 137),
    Level.EXPERT: (452, 652),
    Level.FIENDISH: (772, 2472),
}
_BAND_TILES = 28
# With fewer dominoes there are so few puzzles that none can be spared.
_FEWEST_TO_CHOOSE_FROM = 15
_MOST_STRIKES_BEFORE_A_DOMINO = 19
_DOMINOES_PER_HARD_ELIMINATION = 9
_FEWEST_STEPS_IN_TRIALS = 8


class Band(NamedTuple):
    lowest: int = 0
    highest: int = HIGHEST_SCORE

    def miss(self, score: int | None) -> int:
        assert score is not None
        return max(0, self.lowest - score, score - self.highest)

    def __str__(self) -> str:
        return f"{self.lowest or ''}..{self.highest if self.highest < HIGHEST_SCORE else ''}"


ANY_SCORE = Band()


@dataclass(frozen=True)
class Target:
    """A rising target takes the nearest that is found to its band. Any other band must be met."""

    level: Level
    band: Band
    is_rising: bool
    givens: int
    needs: Technique | None

    @property
    def has_fixed_band(self) -> bool:
        return self.band != ANY_SCORE and not self.is_rising


def rising_band(level: Level, dominoes: int) -> Band:
    """Scores grow with size, fastest at the top levels, and the bands with them."""
    scale = (dominoes / _BAND_TILES) ** (0.4 if level < Level.EXPERT else 0.6)
    return Band(*(dominoes + round(score * scale) for score in _BANDS[level]))


def parse_levels(text: str) -> tuple[Level, ...]:
    """`hard`, or `easy,medium,hard`."""
    return tuple(Level(name.strip().lower()) for name in text.split(","))


def make_targets(
    design: Design,
    levels: LevelsLike,
    score: ScoresLike | None,
    rising: bool,
    givens: int,
    needs: str | None,
) -> tuple[Target, ...]:
    """One target for each turn of the cycle."""
    band = ANY_SCORE if score is None else _band(score)
    technique = None if needs is None else _technique(needs)
    left = design.dominoes - givens
    if levels == AUTO and technique:
        levels = technique.level
    elif levels == AUTO:
        levels = Level.MEDIUM if score is None else _level_for(band, left)
    cycle = _cycle(levels)
    for level in cycle:
        _check_level(level, technique, design)
    if rising and score is not None:
        raise InputError("choose either rising bands or a score")
    rising = rising or (len(cycle) > 1 and score is None)
    rising = rising and design.dominoes >= _FEWEST_TO_CHOOSE_FROM
    return tuple(
        Target(level, rising_band(level, left) if rising else band, rising, givens, technique)
        for level in cycle
    )


def _cycle(levels: LevelsLike) -> tuple[Level, ...]:
    if isinstance(levels, str):
        return parse_levels(levels)
    if cycle := tuple(map(Level, one_or_many(levels))):
        return cycle
    raise InputError("the list of levels is empty")


def _technique(name: str) -> Technique:
    try:
        return Technique(name)
    except ValueError:
        choices = ", ".join(Technique)
        raise InputError(f"{name!r:.40} is not a technique; choose from {choices}") from None


def _check_level(level: Level, technique: Technique | None, design: Design) -> None:
    asked = NamedOption("level", level.value)
    if technique:
        needs = NamedOption("needs", technique.value)
        if level is not technique.level:
            implied = NamedOption("level", technique.level.value)
            raise InputError(
                Phrase("generate.level_follows", asked=asked, needs=needs, level=implied)
            )
        if design.tiles.partial and technique in (Technique.ONLY_PLACE, Technique.HOMELESS_TILE):
            tiles = NamedOption("tiles")
            raise InputError(Phrase("generate.not_in_partial", needs=needs, tiles=tiles))
        asked = needs
    if design.named and level not in design.named.levels:
        hardest = NamedOption("level", design.named.levels[-1].value)
        raise InputError(Phrase("generate.shape_levels", asked=asked, hardest=hardest))


def _band(score: ScoresLike) -> Band:
    try:
        lowest, highest = score
        band = Band(index(lowest or 0), HIGHEST_SCORE if highest is None else index(highest))
    except (TypeError, ValueError):
        raise InputError(f"a score is a pair (lowest, highest), not {score!r:.40}") from None
    if not 0 <= band.lowest <= min(band.highest, HIGHEST_SCORE):
        ends = f"{band.lowest}..{band.highest}"
        raise InputError(Phrase("generate.no_such_score", score=NamedOption("score"), band=ends))
    return Band(band.lowest, min(band.highest, HIGHEST_SCORE))


def _level_for(band: Band, dominoes: int) -> Level:
    """The level whose own band is nearest to the middle of this one, or to its only end."""
    ends = [end for end in band if 0 < end < HIGHEST_SCORE] or [0]
    wanted = sum(ends) / len(ends)

    def distance(level: Level) -> float:
        lowest, highest = rising_band(level, dominoes)
        return max(lowest - wanted, wanted - highest)

    return min(Level, key=distance)


def is_fair(puzzle: Puzzle, level: Level, deadline: Deadline) -> bool:
    """Whether the explanation bears the level out, which the score alone does not ensure.

    The first domino comes soon enough, a hard puzzle is not as long as an expert one, and the
    trials of a fiendish one take more than a glance.
    """
    if level is Level.EASY:
        return True
    from dominosa.grids.hints import remaining_steps

    steps = remaining_steps(puzzle, deadline)
    opening = list(takewhile(lambda step: not step.placed, steps))
    if sum(len(step.struck) for step in opening) > _MOST_STRIKES_BEFORE_A_DOMINO:
        return False
    if level is Level.HARD:
        eliminations = sum(bool(step.struck) for step in chain(opening, steps))
        return eliminations <= max(3, domino_count(puzzle) // _DOMINOES_PER_HARD_ELIMINATION)
    in_trials = accumulate(len(step.steps) for step in chain(opening, steps))
    return level < Level.FIENDISH or any(total >= _FEWEST_STEPS_IN_TRIALS for total in in_trials)
