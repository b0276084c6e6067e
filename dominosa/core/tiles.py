"""Tiles and tile sets."""

import operator
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from types import MappingProxyType

from dominosa.core.errors import InputError, TileSetError
from dominosa.core.limits import check_cells, check_order
from dominosa.core.phrases import Phrase

Tile = tuple[int, int]
"""Two numbers, the lower first."""

_TILE_NAME = re.compile(r"([0-9]{1,9})[-:|]([0-9]{1,9})")
_RANGE_NAME = re.compile(
    r"(?:(?P<low>[0-9]{1,9})\.\.)?(?P<high>[0-9]{1,9})"
    r"(?P<plain> no[- ]doubles)?(?: ?x ?(?P<copies>[0-9]{1,9}))?"
)


def tile_of(one: int, other: int) -> Tile:
    return (one, other) if one <= other else (other, one)


def tile_name(tile: Tile) -> str:
    return f"{tile[0]}-{tile[1]}"


def parse_tile(text: str) -> Tile:
    match = _TILE_NAME.fullmatch(text.strip())
    if not match:
        raise InputError(Phrase("tile_set.not_tile", text=repr(text)))
    return tile_of(int(match[1]), int(match[2]))


@dataclass(frozen=True, init=False, repr=False)
class TileSet:
    """The tiles to be used. It iterates in rising order, and repeats a tile for each copy.

    Of a `partial` set, any may be left out.
    """

    _tiles: tuple[Tile, ...]
    partial: bool = False

    def __init__(self, tiles: Iterable[Iterable[int]], *, partial: bool = False) -> None:
        try:
            pairs = sorted(tile_of(*map(operator.index, tile)) for tile in tiles)
        except TypeError:
            raise TileSetError("a tile set is a list of pairs of whole numbers") from None
        if not pairs:
            raise TileSetError(Phrase("tile_set.empty"))
        if pairs[0][0] < 0:
            raise TileSetError(f"a tile cannot show the negative number {pairs[0][0]}")
        object.__setattr__(self, "_tiles", tuple(pairs))
        object.__setattr__(self, "partial", bool(partial))
        check_cells(2 * len(pairs))
        check_order(self.order)

    @staticmethod
    def full(order: int, *, lowest: int = 0, doubles: bool = True, copies: int = 1) -> "TileSet":
        """Every pair of the numbers `lowest` to `order`."""
        return _full_set(order, lowest, doubles, copies)

    @staticmethod
    def parse(text: str) -> "TileSet":
        """Read `6`, `1..6`, `0..6 no-doubles`, `0..6 x2`, or a list such as `0-0, 0-1, 2-5`.

        Any of them may be followed by `partial`.
        """
        words = str(text).lower().replace(",", " ").split()
        if "partial" in words:
            whole = " ".join(word for word in words if word != "partial")
            if not whole:
                raise TileSetError(Phrase("tile_set.which_partial"))
            return TileSet(TileSet.parse(whole), partial=True)
        if match := _RANGE_NAME.fullmatch(" ".join(words)):
            low, copies = int(match["low"] or 0), int(match["copies"] or 1)
            return _full_set(int(match["high"]), low, not match["plain"], copies)
        check_cells(2 * len(words))
        for word in words:
            if not _TILE_NAME.fullmatch(word):
                raise TileSetError(Phrase("tile_set.unread", word=repr(word[:40])))
        return TileSet(map(parse_tile, words))

    def can_cover(self, cells: int) -> bool:
        """Whether the set is of the right size for so many cells."""
        if self.partial:
            return cells % 2 == 0 and 0 < cells <= 2 * len(self)
        return cells == 2 * len(self)

    def holds(self, tally: Mapping[int, int]) -> bool:
        """Whether the tiles show each number at least as often as the tally says."""
        return all(times <= self._halves.get(number, 0) for number, times in tally.items())

    @cached_property
    def order(self) -> int:
        """The highest number."""
        return max(high for _, high in self._tiles)

    @property
    def copies(self) -> Mapping[Tile, int]:
        """How often the set holds each of its tiles."""
        return MappingProxyType(self._copies)

    @property
    def halves(self) -> Mapping[int, int]:
        """How often each number appears on the tiles."""
        return MappingProxyType(self._halves)

    @cached_property
    def _copies(self) -> dict[Tile, int]:
        return dict(Counter(self._tiles))

    @cached_property
    def _halves(self) -> dict[int, int]:
        return dict(Counter(chain.from_iterable(self._tiles)))

    @cached_property
    def _name(self) -> str:
        if self.partial:
            return f"{TileSet(self)} partial"
        lowest, copies = self._tiles[0][0], self._copies[self._tiles[0]]
        doubles = (lowest, lowest) in self._copies
        size = full_set_size(self.order - lowest + 1, doubles) * copies
        if size == len(self) and self == _full_set(self.order, lowest, doubles, copies):
            suffix = ("" if doubles else " no-doubles") + (f" x{copies}" if copies > 1 else "")
            return f"{lowest}..{self.order}{suffix}"
        return " ".join(map(tile_name, self._tiles))

    def __iter__(self) -> Iterator[Tile]:
        return iter(self._tiles)

    def __len__(self) -> int:
        return len(self._tiles)

    def __contains__(self, tile: object) -> bool:
        return tile in self._copies

    def __str__(self) -> str:
        """The shortest text that `parse` reads as this set."""
        return self._name

    def __repr__(self) -> str:
        return f"TileSet.parse({self._name!r})"


TileSetLike = TileSet | int | str | Iterable[Iterable[int]]


def as_tile_set(tiles: TileSetLike) -> TileSet:
    if isinstance(tiles, TileSet):
        return tiles
    return TileSet.parse(str(tiles)) if isinstance(tiles, str | int) else TileSet(tiles)


def has_copies(tiles: TileSet) -> bool:
    return len(tiles.copies) < len(tiles)


def has_doubles(tiles: TileSet) -> bool:
    return any(low == high for low, high in tiles)


def full_set_size(numbers: int, doubles: bool) -> int:
    """How many different tiles can be made of so many numbers."""
    return numbers * (numbers + (1 if doubles else -1)) // 2


@lru_cache(maxsize=32)
def _full_set(order: int, lowest: int, doubles: bool, copies: int) -> TileSet:
    check_order(order)
    if not 0 <= lowest <= order:
        raise TileSetError(Phrase("tile_set.no_such", lowest=lowest, order=order))
    check_cells(2 * copies * full_set_size(order - lowest + 1, doubles))
    return TileSet(
        (low, high)
        for low in range(lowest, order + 1)
        for high in range(low if doubles else low + 1, order + 1)
        for _ in range(copies)
    )
