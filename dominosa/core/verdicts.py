"""What can be said of a puzzle as a whole: how many solutions it has, and how hard it is."""

from collections.abc import Iterator
from enum import StrEnum
from typing import TypeVar

from dominosa.core.errors import InputError, TimeLimitError
from dominosa.core.phrases import Phrase
from dominosa.core.progress import report

Answer = TypeVar("Answer")


class Verdict(StrEnum):
    """How many solutions there are. UNKNOWN means that the time limit ran out first."""

    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    UNKNOWN = "unknown"


def verdict_for(solutions: int) -> Verdict:
    return (Verdict.NONE, Verdict.UNIQUE, Verdict.MULTIPLE)[min(solutions, 2)]


def judge_solutions(solutions: Iterator[Answer]) -> tuple[Verdict, Answer | None, Answer | None]:
    """The verdict, with the first two solutions if there are so many."""
    first = None
    try:
        report("looking for a solution")
        first = next(solutions, None)
        report("looking for a second solution")
        second = next(solutions, None)
    except TimeLimitError:
        return Verdict.UNKNOWN, first, None
    return verdict_for((first is not None) + (second is not None)), first, second


class Level(StrEnum):
    """The hardest kind of reasoning that a puzzle needs. An easier level is less than a harder."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    FIENDISH = "fiendish"

    @classmethod
    def _missing_(cls, value: object) -> "Level":
        raise InputError(Phrase("option.not_level", text=repr(value), levels=", ".join(cls)))

    @property
    def rank(self) -> int:
        """0 for easy, up to 4 for fiendish."""
        return _RANKS[self]

    def __lt__(self, other: str) -> bool:
        return self.rank < Level(other).rank

    def __le__(self, other: str) -> bool:
        return self.rank <= Level(other).rank

    def __gt__(self, other: str) -> bool:
        return self.rank > Level(other).rank

    def __ge__(self, other: str) -> bool:
        return self.rank >= Level(other).rank


_RANKS = {level: rank for rank, level in enumerate(Level)}
