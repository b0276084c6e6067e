"""A match: a series of deals between the same players, and its score."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from dominosa.core.errors import InputError
from dominosa.core.tiles import Tile
from dominosa.games.deal import Deal, share_out
from dominosa.games.rules import rules_for
from dominosa.games.rules.base import lowest
from dominosa.games.state import Player

_LONGEST_NAME = 30
_SEED_RANGE = 10**9


@dataclass
class Luck:
    """All that chance decided in a deal, so that a record needs no random numbers to replay."""

    hands: list[list[Tile]]
    stock: list[Tile]
    rng: random.Random
    numbers: list[int] = field(default_factory=list)
    used: int = 0

    def chance(self, limit: int) -> int:
        fresh = self.rng.randrange(limit)  # always taken, so a resumed deal goes on as it would
        if self.used == len(self.numbers):
            self.numbers.append(fresh)
        self.used += 1
        if not 0 <= (number := self.numbers[self.used - 1]) < limit:
            raise InputError(f'"chance" has {number} where 0 to {limit - 1} is possible')
        return number


class Match:
    """Deals between the named `players`, who keep their seats. The first is dealt at once."""

    def __init__(
        self,
        game: str,
        players: Sequence[str],
        *,
        seed: int | None = None,
        target: int | None = None,
        deals: int | None = None,
    ) -> None:
        _check_names(players)
        if seed is not None and type(seed) is not int:
            raise InputError(f"the seed must be a whole number, not {seed!r}")
        self._rules = rules_for(game, len(players), target, deals)
        self._seed = random.randrange(_SEED_RANGE) if seed is None else seed
        self._played: list[tuple[Luck, Deal]] = []
        self.game = game
        self.players = tuple(players)
        self._start(self._shuffle())

    @property
    def deals(self) -> tuple[Deal, ...]:
        """The deals so far. The last may still be in play."""
        return tuple(deal for _, deal in self._played)

    @property
    def totals(self) -> tuple[int, ...]:
        scores = [deal.outcome.scores for deal in self.deals if deal.outcome]
        return tuple(sum(row[seat] for row in scores) for seat in range(len(self.players)))

    @property
    def over(self) -> bool:
        rules = self._rules
        if rules.deals is None:
            return max(self.totals) >= (rules.target or 0)
        return sum(deal.outcome is not None for deal in self.deals) == rules.deals

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won or share the match; none until it is over."""
        sign = 1 if self._rules.lowest_total_wins else -1
        return lowest([sign * total for total in self.totals]) if self.over else ()

    def current_deal(self) -> Deal:
        """The deal in play. If the last one has ended and the match has not, the next is dealt."""
        if self.deals[-1].outcome and not self.over:
            self._start(self._shuffle())
        return self.deals[-1]

    def play_out(self, players: Sequence[Player]) -> tuple[int, ...]:
        """Let one player for each seat finish the match, and give its winners."""
        while not self.over:
            self.current_deal().play_out(players)
        return self.winners

    def _shuffle(self) -> Luck:
        rng = random.Random(f"{self._seed} deal {len(self._played)}")
        return Luck(*share_out(self._rules, rng), rng)

    def _start(self, luck: Luck) -> Deal:
        deal = Deal(self._rules, self._rules.set_up(luck.hands, luck.stock, luck.chance))
        self._played.append((luck, deal))
        return deal


def _check_names(players: Sequence[str]) -> None:
    if isinstance(players, str):
        raise InputError("the players must be a list of names")
    for name in players:
        if not (isinstance(name, str) and name.isprintable() and 0 < len(name) <= _LONGEST_NAME):
            raise InputError(
                f"a player's name must have 1 to {_LONGEST_NAME} printable characters, "
                f"unlike {name!r:.60}"
            )
