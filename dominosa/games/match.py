"""A match: a series of deals between the same players, and its score."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from dominosa.core.errors import InputError
from dominosa.core.options import check_options, option
from dominosa.core.phrases import Phrase
from dominosa.core.progress import Listener
from dominosa.core.tiles import Tile
from dominosa.games.deal import Deal, share_out
from dominosa.games.players import STRATEGIES, split_players
from dominosa.games.rules import rules_for
from dominosa.games.rules.base import lowest
from dominosa.games.state import Event, Player

YOU = "you"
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
        number = self.numbers[self.used - 1]
        if not 0 <= number < limit:
            raise InputError(Phrase("record.bad_chance", number=number, most=limit - 1))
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
        check_names(players)
        if seed is not None and type(seed) is not int:
            raise InputError(f"the seed must be a whole number, not {seed!r}")
        self.rules = rules_for(game, len(players), target, deals)
        self.seed = random.randrange(_SEED_RANGE) if seed is None else seed
        self.game = game
        self.players = tuple(players)
        self.recorded: object = None  # what its file held when it was last read or written
        self._played: list[tuple[Luck, Deal]] = []
        self._deal_next()

    @property
    def deals(self) -> tuple[Deal, ...]:
        """The deals so far. The last may still be in play."""
        return tuple(deal for _, deal in self._played)

    @property
    def lucks(self) -> tuple[Luck, ...]:
        """What chance decided in each deal."""
        return tuple(luck for luck, _ in self._played)

    @property
    def totals(self) -> tuple[int, ...]:
        scores = [deal.outcome.scores for deal in self.deals if deal.outcome]
        return tuple(sum(row[seat] for row in scores) for seat in range(len(self.players)))

    @property
    def over(self) -> bool:
        rules = self.rules
        if rules.deals is None:
            return max(self.totals) >= (rules.target or 0)
        return sum(deal.outcome is not None for deal in self.deals) == rules.deals

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won or share the match; none until it is over."""
        sign = 1 if self.rules.lowest_total_wins else -1
        return lowest([sign * total for total in self.totals]) if self.over else ()

    def current_deal(self) -> Deal:
        """The deal in play. If the last one has ended and the match has not, the next is dealt."""
        if self.deals[-1].outcome and not self.over:
            self._deal_next()
        return self.deals[-1]

    def play_out(self, players: Sequence[Player]) -> tuple[int, ...]:
        """Let one player for each seat finish the match, and give its winners."""
        while not self.over:
            self.current_deal().play_out(players)
        return self.winners

    def undo(self, seat: int) -> tuple[Event, ...]:
        """Take back a seat's last choice in the latest deal, and all since. Gives those moves.

        The deal is replaced by a new `Deal`, with the same hands and stock.
        """
        luck, played = self._played[-1]
        history, last_choice = played.history, None
        rehearsal = self._dealt(replace(luck, rng=random.Random(), used=0))
        for index, event in enumerate(history):
            if event.seat == seat and len(rehearsal.moves) > 1:
                last_choice = index
            rehearsal.play(event.move)
        if last_choice is None:
            return ()
        self.rewind(len(self._played) - 1, last_choice)
        return history[last_choice:]

    def rewind(self, deal: int, moves: int) -> None:
        """Go back to when so many moves of a deal had been made. Deals count from 0."""
        del self._played[deal + 1 :]
        luck, played = self._played[deal]
        again = self.redeal(luck.hands, luck.stock, luck.numbers)
        for event in played.history[:moves]:
            again.play(event.move)
        luck = self.lucks[-1]
        del luck.numbers[luck.used :]

    def redeal(self, hands: list[list[Tile]], stock: list[Tile], numbers: list[int]) -> Deal:
        """Start the latest deal again, from these tiles and numbers of chance."""
        self._played.pop()
        luck = replace(self._shuffle(), hands=hands, stock=stock, numbers=list(numbers))
        self._played.append((luck, self._dealt(luck)))
        return self.deals[-1]

    def _deal_next(self) -> None:
        luck = self._shuffle()
        self._played.append((luck, self._dealt(luck)))

    def _shuffle(self) -> Luck:
        rng = random.Random(f"{self.seed} deal {len(self._played)}")
        return Luck(*share_out(self.rules, rng), rng)

    def _dealt(self, luck: Luck) -> Deal:
        return Deal(self.rules, self.rules.set_up(luck.hands, luck.stock, luck.chance))


@dataclass(frozen=True)
class MatchOptions:
    """What the players agree on. None stands for the game's own default."""

    players: str | None = option(
        None,
        "Who sits where: random, greedy, montecarlo, or a person's name.",
        metavar="A,B,...",
        shown_default="you,greedy",
    )
    target: int | None = option(
        None,
        "Points that win the match, or in italian the total to hit.",
        least=1,
        shown_default="100, but 50 in italian",
    )
    deals: int | None = option(
        None,
        "Deals in a match that is not won by reaching a target.",
        least=1,
        shown_default="5 in hungarian, else 1",
    )

    def __post_init__(self) -> None:
        check_options(self)


def new_match(game: str, options: MatchOptions, seed: int | None, listener: Listener) -> Match:
    if options.players is None:
        names = [YOU] + ["greedy"] * (rules_for(game).players - 1)
    else:
        names = split_players(options.players)
    for name in names:
        near = get_close_matches(name.lower(), list(STRATEGIES), cutoff=0.8)
        if near and name not in STRATEGIES:
            listener.warn(f"{name} is taken to be a person; the computer player is spelt {near[0]}")
    return Match(game, names, seed=seed, target=options.target, deals=options.deals)


def check_names(players: Sequence[str]) -> None:
    if isinstance(players, str):
        raise InputError("the players must be a list of names")
    for name in players:
        if not (isinstance(name, str) and name.isprintable() and 0 < len(name) <= _LONGEST_NAME):
            raise InputError(Phrase("terms.bad_name", most=_LONGEST_NAME, name=f"{name!r:.60}"))
