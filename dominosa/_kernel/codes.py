"""The small integers that the kernel's arrays hold."""

from array import array

# The state of a slot.
OPEN, LAID, STRUCK = 0, 1, 2

# No cell, slot or tile. As the cause of a move: it was a choice.
NOTHING = -1
# The cause of a strike by a rule. A cause from 0 up is the item that forced the move.
BY_RULE = -2

# How far reasoning may reach. From FIENDISH up, a trial may itself reach FIENDISH steps less.
EASY, MEDIUM, HARD, EXPERT, FIENDISH = range(5)

# The two techniques that lay a domino. Those that strike slots are the rules, from 0 up.
ONLY_PLACE, ONLY_PARTNER = -3, -2

RULE_NAMES: list[str] = []
RULE_LEVELS, RULE_WEIGHTS = array("i"), array("i")


def _rule(name: str, level: int, weight: int) -> int:
    """Gives the rule's code, which indexes the three columns."""
    RULE_NAMES.append(name)
    RULE_LEVELS.append(level)
    RULE_WEIGHTS.append(weight)
    return len(RULE_NAMES) - 1


# The rules that strike slots, in the order in which they are tried. A weight is what a round of
# the rule adds to the score.
KNOWN_TILE = _rule("known-tile", MEDIUM, 14)
HOMELESS_TILE = _rule("homeless-tile", MEDIUM, 24)
FORCED_TWIN = _rule("forced-twin", MEDIUM, 16)
TWIN_PAIR = _rule("twin-pair", MEDIUM, 12)
EVEN_REGIONS = _rule("even-regions", MEDIUM, 12)
CLOSED_GROUP = _rule("closed-group", HARD, 45)
DOUBLE_GROUP = _rule("double-group", EXPERT, 45)
CHAIN_REPEAT = _rule("chain-repeat", EXPERT, 60)
CHAIN_STARVES = _rule("chain-starves", EXPERT, 45)
CHAIN_EITHER_WAY = _rule("chain-either-way", EXPERT, 45)
TRIAL = _rule("trial", FIENDISH, 150)

_ZERO = array("i", [0])


def zeros(length: int) -> "array[int]":
    return _ZERO * length
