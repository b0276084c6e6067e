"""How a deal stands: all of it, and the part that one player may know."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dominosa.core.tiles import Tile
from dominosa.games.moves import Move

Ends = tuple[int, int] | None
Chance = Callable[[int], int]
"""Gives a random whole number from 0 up to, but not including, its argument."""


@dataclass(slots=True)
class Table:
    """The whole state of a deal, hidden tiles included. Only the rules change it."""

    hands: list[list[Tile]]
    stock: list[Tile]  # drawn from the front
    turn: int
    chance: Chance
    laid: list[Tile]
    tallies: list[int]
    ends: Ends = None
    midturn: bool = False  # the player has drawn and must lay or pass, or has laid and must draw
    idle: int = 0  # turns in a row in which nothing was laid, where a game counts them

    def copy(self) -> "Table":
        return Table(
            [hand[:] for hand in self.hands],
            self.stock[:],
            self.turn,
            self.chance,
            self.laid[:],
            self.tallies[:],
            self.ends,
            self.midturn,
            self.idle,
        )

    def lay(self, tile: Tile) -> None:
        self.hands[self.turn].remove(tile)
        self.laid.append(tile)

    def draw(self, count: int) -> None:
        """Take so many tiles from the stock, or as many as it has."""
        self.hands[self.turn] += self.stock[:count]
        del self.stock[:count]

    def end_turn(self) -> None:
        self.turn = (self.turn + 1) % len(self.hands)
        self.midturn = False


class Event(NamedTuple):
    """A move that was made. Other players are not told which tiles were drawn or returned."""

    seat: int
    move: Move
    ends: Ends
    """The ends of the line before the move."""
    draw_count: int
    drawn: tuple[Tile, ...]


class View(NamedTuple):
    """All that the player in `seat` may know."""

    game: str
    target: int | None
    seat: int
    turn: int
    hand: tuple[Tile, ...]
    hand_sizes: tuple[int, ...]
    stock_size: int
    laid: tuple[Tile, ...]
    ends: Ends
    tallies: tuple[int, ...]
    """For each seat, its last call in `italian` and its pairs in `pairs`; otherwise 0."""
    history: tuple[Event, ...]
    moves: tuple[Move, ...]
    """The legal moves; none when it is not this player's turn."""


class Outcome(NamedTuple):
    """How a deal ended. Several winners share the win, which makes it a draw."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    blocked: bool

    @property
    def winner(self) -> int | None:
        """The seat that won alone, if one did."""
        return self.winners[0] if len(self.winners) == 1 else None

    def share(self, seat: int) -> float:
        """A seat's part of the win: 1 alone, a half if two share it."""
        return (seat in self.winners) / len(self.winners)


Player = Callable[[View], Move | str]
Board = Table | View
"""Either serves where only the face-up part is read: `laid`, `ends` and `tallies`."""
Hand = Sequence[Tile]
