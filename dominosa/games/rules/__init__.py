"""The games, one module each."""

from dominosa.core.errors import InputError
from dominosa.core.words import listing
from dominosa.games.rules.base import Rules
from dominosa.games.rules.beginners import Beginners
from dominosa.games.rules.french import French
from dominosa.games.rules.hungarian import Hungarian
from dominosa.games.rules.italian import Italian
from dominosa.games.rules.pairs import Pairs

_ALL: tuple[type[Rules], ...] = (Beginners, Hungarian, Italian, French, Pairs)
RULES = {rules.name: rules for rules in _ALL}


def rules_for(
    game: str, players: int | None = None, target: int | None = None, deals: int | None = None
) -> Rules:
    """A game's rules. By default it has its fewest players and its usual values."""
    if game not in RULES:
        raise InputError(f"there is no game {game!r}; choose {listing(RULES, 'or')}")
    rules = RULES[game]
    numbers = {"number of players": players, "target": target, "number of deals": deals}
    for name, value in numbers.items():
        if value is not None and (type(value) is not int or value < 1):
            raise InputError(f"the {name} must be a whole number of 1 or more, not {value!r}")
    if players is not None and players not in rules.hand_sizes:
        counts = listing(map(str, rules.hand_sizes), "or")
        raise InputError(f"{game} is for {counts} players, not {players}")
    if target is not None and rules.default_target is None:
        raise InputError(f"{game} has no target; it is played for a number of deals")
    if deals is not None and rules.default_deals is None:
        raise InputError(f"{game} is played to a target, not for a number of deals")
    return rules(
        players or min(rules.hand_sizes),
        target or rules.default_target,
        deals or rules.default_deals,
    )
