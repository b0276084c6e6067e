"""Tiles, moves and how a deal stands: all of it, and the part that one player may know."""

import random
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from dominosa.core.errors import InputError
from dominosa.core.tiles import Tile, TileSet, parse_tile, tile_name

TILES: tuple[Tile, ...] = tuple(TileSet.full(6))
WITH_PIPS = tuple(frozenset(tile for tile in TILES if sum(tile) == total) for total in range(13))
"""The tiles that have each number of pips."""

_TILE_TEXT = r"[0-9][-:|][0-9]"
_MOVE_TEXT = re.compile(
    rf"(?:(?P<action>lay|return) )?(?P<tiles>{_TILE_TEXT}(?: {_TILE_TEXT})*)(?: on (?P<end>[0-9]))?"
)


class IllegalMoveError(InputError):
    """The move cannot be read or is against the rules. Nothing has changed."""


class Action(StrEnum):
    LAY = "lay"
    DRAW = "draw"
    PASS = "pass"
    RETURN = "return"


class Move(NamedTuple):
    """One step of a turn. `end` is the number on the end of the line that a tile is laid at."""

    action: Action
    tiles: tuple[Tile, ...] = ()
    end: int | None = None

    def __str__(self) -> str:
        words = [] if self.action == Action.LAY else [str(self.action)]
        words += map(tile_name, self.tiles)
        return " ".join(words) + ("" if self.end is None else f" on {self.end}")


DRAW = Move(Action.DRAW)
PASS = Move(Action.PASS)
LAY_ALONE = {tile: Move(Action.LAY, (tile,)) for tile in TILES}


def parse_move(text: str) -> Move:
    """Read what `str(move)` writes, whatever the case and spacing."""
    words = " ".join(text.lower().replace(",", " ").split())
    if words in (Action.DRAW, Action.PASS):
        return Move(Action(words))
    match = _MOVE_TEXT.fullmatch(re.sub(r" ?([-:|]) ?", r"\1", words))
    if not match:
        raise IllegalMoveError(
            f"{text[:40]!r} is not a move; write one like 3-5, 3-5 on 5, draw or pass"
        )
    return Move(
        Action(match["action"] or Action.LAY),
        tuple(map(parse_tile, match["tiles"].split())),
        int(match["end"]) if match["end"] else None,
    )


def pips(tiles: Iterable[Tile]) -> int:
    return sum(map(sum, tiles))


@cache
def height(tile: Tile) -> tuple[int, bool, int]:
    """The key by which one tile is higher than another."""
    low, high = tile
    return low + high, low == high, high


def shuffled(tiles: Iterable[Tile], rng: random.Random) -> list[Tile]:
    """Quicker than `rng.shuffle`, and promised to stay the same between versions of Python."""
    return sorted(tiles, key=lambda _: rng.random())


def names(tiles: Iterable[Tile]) -> str:
    return " ".join(map(tile_name, tiles))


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
