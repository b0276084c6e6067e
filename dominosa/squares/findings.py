"""The names of the rules for clue puzzles, and what a rule finds."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from dominosa.core.verdicts import Level
from dominosa.logic import techniques


class Rule(techniques.Rule):
    """A way of reasoning about a figure, with its level and what it adds to a score."""

    _level: Level
    weight: int

    def __new__(cls, name: str, level: Level = Level.EASY, weight: int = 0) -> "Rule":
        rule = str.__new__(cls, name)
        rule._value_, rule._level, rule.weight = name, level, weight
        return rule

    @property
    def level(self) -> Level:
        return self._level

    FREE_CHOICE = "free-choice"
    ONLY_PARTNER = "only-partner", Level.EASY, 1
    LAST_NUMBER = "last-number", Level.EASY, 2
    FULL_NUMBER = "full-number", Level.EASY, 1
    TWIN_TILE = "twin-tile", Level.EASY, 2
    CORNER_DOUBLE = "corner-double", Level.EASY, 2
    USED_TILE = "used-tile", Level.EASY, 3
    FORCED_TWIN = "forced-twin", Level.MEDIUM, 8
    DIFFERENT_NEIGHBOURS = "different-neighbours", Level.MEDIUM, 8
    ONLY_SQUARES = "only-squares", Level.MEDIUM, 10
    ONLY_PLACE = "only-place", Level.MEDIUM, 15
    TRIAL = "trial", Level.HARD, 30
    LONG_TRIAL = "long-trial", Level.EXPERT, 60
    SEARCH = "search", Level.FIENDISH, 500


class Finding(NamedTuple):
    """The facts that a rule `gives`, and those that it `needs`. A contradiction gives none.

    `phrases` are the keys of its sentences, and `about` fills their gaps. A trial has the
    `inner` findings that lead from its supposition to a contradiction.
    """

    rule: Rule
    gives: int
    needs: int
    phrases: tuple[str, ...]
    about: Mapping[str, Any]
    inner: tuple["Finding", ...] = ()
