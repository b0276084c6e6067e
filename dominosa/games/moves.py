"""The 28 tiles, and what a player can do with them."""

import random
import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from dominosa.core.errors import InputError
from dominosa.core.phrases import Phrase
from dominosa.core.tiles import Tile, TileSet, parse_tile, tile_name

TILES: tuple[Tile, ...] = tuple(TileSet.full(6))
WITH_PIPS = tuple(frozenset(tile for tile in TILES if sum(tile) == total) for total in range(13))
"""The tiles that have each number of pips."""

_TILE_TEXT = r"[0-9][-:|][0-9]"
_MOVE_TEXT = re.compile(
    rf"(?:(?P<action>lay|return) )?(?P<tiles>{_TILE_TEXT}(?: {_TILE_TEXT})*)(?: on (?P<end>[0-9]))?"
)


class IllegalMoveError(InputError):
    """The move cannot be read or is against the rules. Nothing has changed.

    Its argument is a phrase, which a front end can say in the player's language.
    """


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
        raise IllegalMoveError(Phrase("illegal.unreadable", text=repr(text[:40])))
    return Move(
        Action(match["action"] or Action.LAY),
        tuple(map(parse_tile, match["tiles"].split())),
        int(match["end"]) if match["end"] else None,
    )


def worded(move: Move) -> str:
    """The move as a phrase. In English, that is `str(move)`."""
    if move.end is not None:
        return Phrase("move.on", tiles=names(move.tiles), end=move.end)
    if move.action == Action.LAY:
        return names(move.tiles)
    return Phrase(f"move.{move.action}", tiles=names(move.tiles))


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
