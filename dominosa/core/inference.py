"""Which tile set a grid was made from."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from dominosa.core.errors import TileSetError
from dominosa.core.limits import MAX_ORDER
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Phrase
from dominosa.core.tiles import TileSet, full_set_size

_MOST_COPIES = 12
_MOST_MISTAKES = 4
_CELLS_PER_MISTAKE = 6
# Nearly any small grid is close to some copies of a small set, even one that has lost a row.
_CELLS_PER_COPY_MISTAKE = 36


class _UsualSet(NamedTuple):
    numbers: range
    doubles: bool
    copies: int


class Fit(NamedTuple):
    """A tile set, and how many cells must change for each number to appear as often as in it."""

    tiles: TileSet
    mistakes: int


def nearest_usual_set(tally: Mapping[int, int]) -> Fit | None:
    """The usual set that a grid fits or nearly fits, given how often each number appears in it.

    Of two that fit equally well the plainer is taken: 0..2 before two copies of it without doubles.
    """
    return _nearest(frozenset(tally.items()))


@lru_cache(maxsize=64)  # the grids of a collection mostly have the same tally
def _nearest(counts: frozenset[tuple[int, int]]) -> Fit | None:
    tally = dict(counts)
    cells = sum(tally.values())
    best, fewest = None, min(_MOST_MISTAKES, cells // _CELLS_PER_MISTAKE) + 1
    for usual in _usual_sets(cells):
        each = cells // len(usual.numbers)
        mistakes = cells - sum([min(each, tally.get(number, 0)) for number in usual.numbers])
        if mistakes < fewest and (usual.copies == 1 or mistakes * _CELLS_PER_COPY_MISTAKE <= cells):
            best, fewest = usual, mistakes
        if fewest == 0:
            break
    if best is None:
        return None
    numbers, doubles, copies = best
    return Fit(TileSet.full(numbers[-1], lowest=numbers[0], doubles=doubles, copies=copies), fewest)


def infer_tile_set(tally: Mapping[int, int]) -> TileSet:
    if fit := nearest_usual_set(tally):
        return fit.tiles
    cells = sum(tally.values())
    _check_even(cells)
    low, high = min(tally), max(tally)
    needed = 2 * full_set_size(high - low + 1, doubles=True)
    option = NamedOption("tiles")
    if 0 < abs(cells - needed) <= needed // 3:
        advice = Phrase("tile_fit.check_rows", low=low, high=high, count=needed, tiles=option)
    else:
        advice = Phrase("tile_fit.check_grid", tiles=option)
    fault = Phrase("tile_fit.none", cells=cells, low=low, high=high)
    raise TileSetError(Phrase("error.with_advice", fault=fault, advice=advice))


def check_size(tally: Mapping[int, int], tiles: TileSet) -> None:
    """Refuse a stated set that is too large or too small for the grid."""
    cells = sum(tally.values())
    if tiles.can_cover(cells):
        return
    if tiles.partial:
        _check_even(cells)
    key = "tile_fit.too_few_tiles" if tiles.partial else "tile_fit.other_size"
    raise TileSetError(Phrase(key, cells=cells, covered=2 * len(tiles)))


def _check_even(cells: int) -> None:
    if cells % 2:
        raise TileSetError(Phrase("tile_fit.odd", cells=cells))


@lru_cache(maxsize=256)
def _usual_sets(cells: int) -> tuple[_UsualSet, ...]:
    """The usual sets that cover so many cells, the plainest first."""
    found = []
    for doubles in (True, False):
        for numbers in range(MAX_ORDER + 1, 0 if doubles else 1, -1):
            size = full_set_size(numbers, doubles)
            copies, rest = divmod(cells, 2 * size)
            # Copies of a single tile would fit any grid of blanks.
            if not rest and 1 <= copies <= (_MOST_COPIES if size > 1 else 1):
                found += [
                    _UsualSet(range(lowest, lowest + numbers), doubles, copies)
                    for lowest in (0, 1)
                    if lowest + numbers - 1 <= MAX_ORDER
                ]
    return tuple(sorted(found, key=lambda usual: (usual.copies > 1, not usual.doubles)))
