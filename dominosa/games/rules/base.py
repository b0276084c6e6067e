"""What every game has to say about itself. Rules hold no state: they act on a `Table`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, takewhile
from typing import Any, ClassVar, NamedTuple

from dominosa.core.phrases import ENGLISH, Listing, Phrase
from dominosa.core.tiles import Tile
from dominosa.core.wording import load_language
from dominosa.games.moves import Move, height, pips, worded
from dominosa.games.state import Board, Chance, Event, Hand, Outcome, Table, View


def numbered(stem: str) -> tuple[Phrase, ...]:
    """The phrases `STEM1`, `STEM2` and so on, as far as they go."""
    keys = (f"{stem}{number}" for number in count(1))
    return tuple(map(Phrase, takewhile(load_language(ENGLISH).phrases.__contains__, keys)))


COMMON_RULINGS = numbered("games.ruling")

Halves = tuple[int, int]
"""A tile as it lies: left, then right."""
Picture = tuple[tuple[float, float, Halves | str], ...]
"""Tiles and labels from the bottom up, each after the x and y of its middle, in half tiles."""


class Spread(NamedTuple):
    """Tiles that lie face up, in groups of `touching`; that is None in an unbroken line."""

    caption: str
    tiles: Sequence[Halves]
    touching: int | None = 1


@dataclass(frozen=True)
class Rules(ABC):
    """A game, with the values that its players agreed on."""

    players: int
    target: int | None
    deals: int | None  # None in a game whose match runs until the target is scored

    name: ClassVar[str]
    hand_sizes: ClassVar[Mapping[int, int]]  # by the number of players
    text: ClassVar[tuple[str, ...]]
    rulings: ClassVar[tuple[str, ...]]
    for_programs: ClassVar[tuple[str, ...]] = ()  # rulings that people with real tiles do without
    picture: ClassVar[Picture] = ()  # goes with the rules, on a card and on the screen
    layout: ClassVar[str] = "rows"  # which of the app's drawings shows the table
    tally: ClassVar[str] = ""  # a heading for the tallies, if the game keeps any
    counts_hands: ClassVar[bool] = False  # whether hands are shown at the end, as they decide it
    default_target: ClassVar[int | None] = None
    default_deals: ClassVar[int | None] = 1
    highest_opens: ClassVar[bool] = True  # otherwise the first seat does
    doubles_open_first: ClassVar[bool] = False  # any double is then higher than any other tile
    first_seat: ClassVar[str] = ""  # whom it stands for, where the rules go by age or the like
    lowest_total_wins: ClassVar[bool] = False

    @classmethod
    def title(cls) -> str:
        key = f"{cls.name}.title"
        return Phrase(key) if key in load_language(ENGLISH).phrases else cls.name.title()

    def opening_rank(self, tile: Tile) -> tuple[bool, tuple[int, bool, int]]:
        """Where `highest_opens`, the tile that ranks highest by this does."""
        return self.doubles_open_first and tile[0] == tile[1], height(tile)

    def opening_tile(self, hand: Iterable[Tile]) -> Tile:
        return max(hand, key=self.opening_rank)

    @abstractmethod
    def moves(self, table: Table) -> list[Move]:
        """The legal moves of a deal that is not over: at least one."""

    @abstractmethod
    def apply(self, table: Table, move: Move) -> None:
        """Make a legal move."""

    @abstractmethod
    def outcome(self, table: Table) -> Outcome | None:
        """How the deal ended, or None while it goes on."""

    @abstractmethod
    def rate(self, hand: Hand, board: Board, move: Move) -> float:
        """How much `greedy` likes one of several legal moves."""

    def why_won(self, table: Table, outcome: Outcome) -> str:
        """What decided a finished deal."""
        held = pips(table.hands[outcome.winners[0]])
        if table.hands[outcome.winners[0]] or outcome.winner is None:
            return Phrase("reason.least", amount=pip_count(held))
        return Phrase("reason.out")

    def face_up(self, view: View, names: Sequence[str]) -> list[Spread]:
        """The tiles that have been laid, if there are any."""
        return [Spread(Phrase("match.table"), view.laid)]

    def call(self, history: Sequence[Event]) -> int | None:
        """The number that goes with the last of these moves, in a game where players call one."""
        return None

    def merit(self, view: View, plan: Sequence[Move]) -> str:
        """What a player can see to be good about one of the `plans`, in sentences."""
        return ""

    def objection(self, table: Table, move: Move) -> str:
        """Why a move with the player's own tiles is illegal."""
        moves = Listing(tuple(map(worded, self.moves(table))), "or", most=4)
        return Phrase("illegal.choice", moves=moves)

    def plans(self, view: View) -> list[tuple[Move, ...]]:
        """The runs of moves that `montecarlo` compares, with the most promising first."""
        rate = partial(self.rate, view.hand, view)
        return [(move,) for move in sorted(view.moves, key=rate, reverse=True)]

    def ruled_out(self, history: Sequence[Event], index: int) -> Collection[Tile]:
        """Tiles that a move shows its player not to have kept, apart from any just drawn."""
        return ()

    def agrees(self, table: Table, view: View) -> bool:
        """Whether guessed hands fit what was seen, in ways that `ruled_out` cannot express."""
        return True

    def set_up(self, hands: Sequence[Hand], stock: Hand, chance: Chance) -> Table:
        first = 0
        if self.highest_opens:
            best = [self.opening_tile(hand) for hand in hands]
            first = best.index(self.opening_tile(best))
        return Table(list(map(list, hands)), list(stock), first, chance, [], [0] * self.players)


def pip_count(count: int) -> Phrase:
    return Phrase("match.pips", count=count)


def lowest(results: Sequence[Any]) -> tuple[int, ...]:
    """The seats that share the lowest result."""
    least = min(results)
    return tuple([seat for seat, result in enumerate(results) if result == least])


def one_point(results: Sequence[Any], blocked: bool) -> Outcome:
    """The lowest result wins, and scores 1 unless it is shared."""
    winners = lowest(results)
    scores = tuple([int(winners == (seat,)) for seat in range(len(results))])
    return Outcome(winners, scores, blocked)
