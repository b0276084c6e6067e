"""The names of the rules."""

from enum import StrEnum

from dominosa._kernel.codes import RULE_LEVELS, RULE_NAMES
from dominosa.core.verdicts import Level


class Rule(StrEnum):
    """A named way of reasoning, in any kind of puzzle."""

    @property
    def level(self) -> Level:
        raise NotImplementedError


class Technique(Rule):
    """A way of reasoning in Dominosa. Iterates from easiest to hardest."""

    ONLY_PLACE = "only-place"
    ONLY_PARTNER = "only-partner"
    KNOWN_TILE = "known-tile"
    HOMELESS_TILE = "homeless-tile"
    FORCED_TWIN = "forced-twin"
    TWIN_PAIR = "twin-pair"
    EVEN_REGIONS = "even-regions"
    CLOSED_GROUP = "closed-group"
    DOUBLE_GROUP = "double-group"
    CHAIN_REPEAT = "chain-repeat"
    CHAIN_STARVES = "chain-starves"
    CHAIN_EITHER_WAY = "chain-either-way"
    TRIAL = "trial"

    @property
    def level(self) -> Level:
        return LEVELS[RULE_LEVELS[RULES.index(self)]] if self in RULES else Level.EASY


LEVELS = tuple(Level)
"""The levels by the kernel's numbers."""
RULES = tuple(map(Technique, RULE_NAMES))
"""The techniques that strike slots, by the kernel's numbers."""

UNLIMITED_REACH = 1_000_000
