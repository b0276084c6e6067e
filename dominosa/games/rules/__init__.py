"""The games, one module each."""

from dominosa.core.errors import InputError
from dominosa.core.phrases import Listing, Phrase
from dominosa.games.rules.base import Rules
from dominosa.games.rules.beginners import Beginners
from dominosa.games.rules.block import Block
from dominosa.games.rules.draw import Draw
from dominosa.games.rules.french import French
from dominosa.games.rules.hungarian import Hungarian
from dominosa.games.rules.italian import Italian
from dominosa.games.rules.pairs import Pairs

_ALL: tuple[type[Rules], ...] = (Beginners, Hungarian, Italian, French, Pairs, Block, Draw)
RULES = {rules.name: rules for rules in _ALL}


def rules_for(
    game: str, players: int | None = None, target: int | None = None, deals: int | None = None
) -> Rules:
    """A game's rules. By default it has its fewest players and its usual values."""
    if game not in RULES:
        games = Listing(tuple(RULES), "or")
        raise InputError(Phrase("terms.no_game", game=f"{game!r:.40}", games=games))
    rules = RULES[game]
    for name, value in (("players", players), ("target", target), ("deals", deals)):
        if value is not None and (type(value) is not int or value < 1):
            raise InputError(Phrase(f"terms.bad_{name}", value=f"{value!r:.40}"))
    if players is not None and players not in rules.hand_sizes:
        counts = Listing(tuple(rules.hand_sizes), "or")
        raise InputError(Phrase("terms.seats", game=game, counts=counts, players=players))
    if target is not None and rules.default_target is None:
        raise InputError(Phrase("terms.no_target", game=game))
    if deals is not None and rules.default_deals is None:
        raise InputError(Phrase("terms.no_deals", game=game))
    return rules(
        players or min(rules.hand_sizes),
        target or rules.default_target,
        deals or rules.default_deals,
    )
