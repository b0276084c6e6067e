"""Which of the arrays in a wrapper are puzzles.

An array counts only as it stands: nothing is trimmed from it, and no set with copies is inferred.

One is kept if it is a tile set or nearly one, and reported if it only looks as if it should be.
The rest are passed over, and so are lists of tiles or coordinates, and a grid that is shown again.
"""

from collections import Counter
from itertools import chain, starmap
from math import dist
from typing import NamedTuple, TypeGuard

from dominosa.core.cells import Grid
from dominosa.core.errors import InputError, TileSetError
from dominosa.core.limits import MAX_CELLS, MAX_ORDER
from dominosa.core.messages import NamedOption, at
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle, numbers_add_up, tally_numbers, tally_of
from dominosa.core.tiles import TileSet, has_copies, has_doubles, tile_of
from dominosa.formats.advice import is_solvable
from dominosa.formats.base import EntryOrError, ReadOptions
from dominosa.formats.guess.row import Row
from dominosa.formats.guess.segments import LEAST_CELLS, Segment, as_it_stands, place_of
from dominosa.kinds import Entry

_SMALLEST_SET = 6
_CELLS_PER_STRAY = 6
_CELLS_PER_SET = (0.7, 1.35)


class UnstatedCopiesError(TileSetError):
    """An array fits only copies of a set, as nearly any table of small numbers does."""


class Candidate(NamedTuple):
    line: int
    cells: Grid
    """As they stand, perhaps in ragged rows."""
    found: EntryOrError


def of_grid(line: int, grid: Grid, stated: ReadOptions) -> Candidate:
    return of_rows([Row(line, 0, "", cells) for cells in grid], stated)


def of_rows(rows: list[Row], stated: ReadOptions) -> Candidate:
    stated = stated.for_rows(row.cells for row in rows)
    segment = as_it_stands(rows, stated)
    found = segment.entry(stated)
    if has_inferred_copies(found, stated):
        found = _copies_error(segment)
    return Candidate(rows[0].line, segment.grid or tuple(row.cells for row in rows), found)


def _copies_error(segment: Segment) -> UnstatedCopiesError:
    assert segment.fit
    advice = Phrase("tile_fit.copies", tiles=NamedOption("tiles", str(segment.fit.tiles)))
    return UnstatedCopiesError(at(place_of(segment.rows), advice))


def has_inferred_copies(found: EntryOrError, stated: ReadOptions) -> bool:
    return not stated.tiles and _is_grid(found) and has_copies(found.puzzle.tiles)


def are_plain(found: list[EntryOrError]) -> bool:
    """Whether something was found, and all of it is puzzles for certain."""
    return bool(found) and all(isinstance(one, Entry) and not _holds_list(one) for one in found)


def chosen(candidates: list[Candidate]) -> list[Candidate]:
    lists = (_tiles_listed(one.cells) for one in candidates if set(map(len, one.cells)) == {2})
    sets = {frozenset(tiles.halves.items()): tiles for tiles in lists if tiles}
    candidates = [_with_listed_set(candidate, sets) for candidate in candidates]
    grids = [one for one in candidates if not _is_list(one.cells) and not _tiles_listed(one.cells)]
    # A grid may have its tiles lying in order; alone, it is not a list of them.
    alone = (one for one in candidates if _is_block(one.cells) or not _tiles_listed(one.cells))
    kept = [*filter(_is_puzzle, grids)] or [*filter(_is_puzzle, alone)]
    kept += [one for one in grids if _is_bad_puzzle(one)]
    kept = [one for one in kept if len(_numbers(one.cells)) >= LEAST_CELLS - 1] or kept
    # Two ways of searching may find the same numbers, and one may read them better.
    best = {_numbers(one.cells): one for one in reversed(kept)}
    return [one for one in candidates if best.get(_numbers(one.cells)) is one]


def merged(first: list[EntryOrError], searched: list[Candidate]) -> list[EntryOrError]:
    """What a search found, with the puzzles of the first reading, which have their titles."""
    places = {_numbers(one.cells): place for place, one in enumerate(searched, 1)}
    slots: list[list[EntryOrError]] = [[], *([one.found] for one in searched)]
    place = 0
    for one in first:
        if isinstance(one, InputError) or _holds_list(one):
            continue
        numbers = _numbers(one.puzzle.grid) if _is_grid(one) else None
        if numbers in places:
            place = places.pop(numbers)
            found = slots[place][0]
            if not _has_progress(found) and not isinstance(found, UnstatedCopiesError):
                slots[place][0] = one
        elif numbers is None or _stands_alone(one.puzzle, searched):
            slots[place].append(one)
    return list(chain.from_iterable(slots))


def _stands_alone(puzzle: Puzzle, searched: list[Candidate]) -> bool:
    """Whether a grid that the search passed over is a puzzle, and was not cut out of an array."""
    if has_copies(puzzle.tiles) or not _may_be_meant(puzzle):
        return False
    return not any(_is_part(puzzle.grid, one.cells) for one in searched)


def _is_part(part: Grid, whole: Grid) -> bool:
    if len(part) > len(whole) or len(_numbers(part)) >= len(_numbers(whole)):
        return False
    lines = [_spelled(row) for row in whole]
    return all(any(_spelled(row) in line for line in lines) for row in part)


def _spelled(row: tuple[int | None, ...]) -> str:
    return "".join(f"({cell})" for cell in row)


def _is_grid(found: EntryOrError) -> TypeGuard[Entry]:
    return isinstance(found, Entry) and isinstance(found.subject, Puzzle)


def _has_progress(found: EntryOrError) -> bool:
    return _is_grid(found) and bool(found.puzzle.placed or found.puzzle.walls)


def _numbers(cells: Grid) -> tuple[int, ...]:
    return tuple(cell for row in cells for cell in row if cell is not None)


def _is_puzzle(candidate: Candidate) -> bool:
    """Any scrap of a grid is near to a set without doubles, so such a set must fit exactly."""
    if not _is_grid(candidate.found) or not _may_be_meant(puzzle := candidate.found.puzzle):
        return False
    return has_doubles(puzzle.tiles) or numbers_add_up(puzzle)


def _is_bad_puzzle(candidate: Candidate) -> bool:
    cells = candidate.cells
    if isinstance(candidate.found, UnstatedCopiesError):
        is_more_than_bits = len(set(_numbers(cells))) > 2
        return (
            is_more_than_bits and _is_block(cells) and is_solvable(Puzzle(cells), if_unsure=False)
        )
    return isinstance(candidate.found, InputError) and _is_like_one(cells)


def _may_be_meant(puzzle: Puzzle) -> bool:
    tally = Counter(tally_of(puzzle))
    cells = tally.total()
    area = puzzle.height * puzzle.width
    strays = (tally - Counter(puzzle.tiles.halves)).total()
    side = min(puzzle.height, puzzle.width)
    if cells <= LEAST_CELLS and not has_doubles(puzzle.tiles):  # as 1 2 3 is, twice
        return False
    if cells < LEAST_CELLS or side < 3:  # perhaps a diagram
        return not strays and cells == area >= _SMALLEST_SET and side > 1
    # A stated set is taken for any array of its size, such as a map of the answer.
    return _CELLS_PER_STRAY * strays <= cells or _is_like_one(puzzle.grid)


def _is_like_one(rows: Grid) -> bool:
    """Whether it has about as many cells as a full set of its numbers, and is no strip."""
    tally = tally_numbers(rows)
    cells = tally.total()
    height = len(rows)
    least, most = _CELLS_PER_SET
    is_compact = height == 1 or cells <= 2 * height**2 <= 4 * cells
    numbers = sum(times > 1 for times in tally.values())
    full = numbers * (numbers + 1)
    return cells >= LEAST_CELLS - 1 and is_compact and least * full <= cells <= most * full


def _tiles_listed(cells: Grid) -> TileSet | None:
    """The set, if the numbers are different tiles in turn, in a column or turned alike."""
    numbers = _numbers(cells)
    half = len(numbers) // 2
    if len(numbers) % 2 or half < 4 or min(numbers) < 0 or max(numbers) > MAX_ORDER:
        return None
    for halves in ((numbers[::2], numbers[1::2]), (numbers[:half], numbers[half:])):
        pairs = list(zip(*halves, strict=True))
        is_turned_alike = all(a <= b for a, b in pairs) or all(a >= b for a, b in pairs)
        are_different = len(set(starmap(tile_of, pairs))) == half <= MAX_CELLS // 2
        if are_different and (is_turned_alike or len(cells) == half):
            return TileSet(pairs)
    return None


def _is_block(cells: Grid) -> bool:
    """Whether it is a rectangle, with more than two cells each way."""
    return set(map(len, cells)) == {len(cells[0])} and min(len(cells), len(cells[0])) > 2


def _is_list(cells: Grid) -> bool:
    """Whether the rows are pairs, as tiles and cells are, or each two cells that touch."""
    widths = set(map(len, cells))
    numbers = _numbers(cells)
    if widths == {4} and len(numbers) == 4 * len(cells) >= 4 * _SMALLEST_SET:
        return all(dist(row[:2], row[2:]) == 1 for row in zip(*[iter(numbers)] * 4, strict=True))
    return widths == {2}


def _holds_list(entry: Entry) -> bool:
    return _is_grid(entry) and _is_list(entry.puzzle.grid)


def _with_listed_set(one: Candidate, sets: dict[frozenset[tuple[int, int]], TileSet]) -> Candidate:
    """A grid that fits no usual set may be made of the tiles that are listed beside it."""
    is_settled = _is_grid(one.found) and numbers_add_up(one.found.puzzle)
    tiles = sets.get(frozenset(tally_numbers(one.cells).items()))
    if is_settled or not tiles or not _is_block(one.cells) or sum(map(len, one.cells)) > MAX_CELLS:
        return one
    return one._replace(found=Entry(Puzzle(one.cells, tiles)))
