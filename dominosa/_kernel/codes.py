"""The small integers that the kernel's arrays hold."""

from array import array

# The state of a slot.
OPEN, LAID, STRUCK = 0, 1, 2

# No cell, slot or tile. As the cause of a move: it was a choice.
NOTHING = -1
# The cause of a strike by a rule. A cause from 0 up is the item that forced the move.
BY_RULE = -2

# The rules, easiest first.
(
    KNOWN_TILE,
    HOMELESS_TILE,
    FORCED_TWIN,
    TWIN_PAIR,
    EVEN_REGIONS,
    CLOSED_GROUP,
    DOUBLE_GROUP,
    CHAIN_REPEAT,
    CHAIN_STARVES,
    CHAIN_EITHER_WAY,
    TRIAL,
) = range(11)

# How far reasoning may reach. From FIENDISH up, a trial may itself reach FIENDISH steps less.
EASY, MEDIUM, HARD, EXPERT, FIENDISH = range(5)
RULE_LEVELS = array("i", [MEDIUM] * 5 + [HARD] + [EXPERT] * 4 + [FIENDISH])

_ZERO = array("i", [0])


def zeros(length: int) -> "array[int]":
    return _ZERO * length
