"""Which of the arrays in a wrapper are puzzles.

One is kept if it is a tile set or nearly one, and reported if it only looks as if it should be.
The rest are passed over, and so are lists of the tiles and a grid that is shown again.
"""

from collections import Counter
from itertools import chain, starmap
from typing import NamedTuple, TypeGuard

from dominosa.core.cells import Grid
from dominosa.core.errors import InputError
from dominosa.core.limits import MAX_CELLS, MAX_ORDER
from dominosa.core.puzzle import Puzzle, numbers_add_up, tally_numbers, tally_of
from dominosa.core.tiles import TileSet, has_copies, has_doubles, tile_of
from dominosa.formats.base import EntryOrError, ReadOptions
from dominosa.formats.guess.row import Row
from dominosa.formats.guess.segments import Segment, read_segment
from dominosa.kinds import Entry

LEAST_CELLS = 12
"""Fewer numbers are too often a set, or near one, by chance."""

_SMALLEST_SET = 6
_CELLS_PER_STRAY = 6
_CELLS_PER_SET = (0.7, 1.35)


class Candidate(NamedTuple):
    line: int
    cells: Grid
    """As they stand, perhaps in ragged rows."""
    found: EntryOrError


def of_segment(segment: Segment, stated: ReadOptions) -> Candidate:
    cells, read = segment.grid or tuple(row.cells for row in segment.rows), segment.puzzle(stated)
    return Candidate(segment.rows[0].line, cells, Entry(read) if isinstance(read, Puzzle) else read)


def of_grid(line: int, grid: Grid, stated: ReadOptions) -> Candidate:
    return of_rows([Row(line, 0, "", cells) for cells in grid], stated)


def of_rows(rows: list[Row], stated: ReadOptions) -> Candidate:
    stated = stated.for_rows(row.cells for row in rows)
    return of_segment(read_segment(rows, stated), stated)


def needs_no_choice(found: list[EntryOrError]) -> bool:
    """Whether something was found, and all of it is puzzles."""
    entries = [one for one in found if isinstance(one, Entry)]
    has_list = len(entries) > 1 and any(map(_is_column_of_tiles, entries))
    return 0 < len(entries) == len(found) and not has_list


def chosen(candidates: list[Candidate]) -> list[Candidate]:
    lists = (_tiles_listed(one.cells) for one in candidates if set(map(len, one.cells)) == {2})
    sets = {frozenset(tiles.halves.items()): tiles for tiles in lists if tiles}
    candidates = [_with_listed_set(candidate, sets) for candidate in candidates]
    grids = [one for one in candidates if not _tiles_listed(one.cells)]
    # A grid may have its tiles lying in order; alone, it is not a list of them.
    kept = [one for one in grids if _is_puzzle(one)] or [
        one for one in candidates if _is_puzzle(one) and min(len(one.cells), len(one.cells[0])) > 2
    ]
    kept += [one for one in grids if isinstance(one.found, InputError) and _is_like_one(one.cells)]
    kept = [one for one in kept if len(_numbers(one.cells)) >= LEAST_CELLS - 1] or kept
    # Two ways of searching may find the same numbers, and one may read them better.
    best: dict[tuple[int, ...], Candidate] = {}
    for candidate in kept:
        best.setdefault(_numbers(candidate.cells), candidate)
    places = {id(candidate): place for place, candidate in enumerate(candidates)}
    return sorted(best.values(), key=lambda candidate: places[id(candidate)])


def merged(first: list[EntryOrError], searched: list[Candidate]) -> list[EntryOrError]:
    """What a search found, with the puzzles of the first reading, which have their titles."""
    places = {_numbers(one.cells): place for place, one in enumerate(searched, 1)}
    slots, after = [[], *([one.found] for one in searched)], 0
    for one in first:
        if isinstance(one, InputError) or _is_column_of_tiles(one):
            continue
        numbers = _numbers(one.puzzle.grid) if _is_grid(one) else None
        if numbers in places:
            after = places.pop(numbers)
            slots[after][0] = slots[after][0] if _has_progress(slots[after][0]) else one
        elif numbers is None or _may_be_meant(one.puzzle):
            slots[after].append(one)
    return list(chain.from_iterable(slots))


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


def _may_be_meant(puzzle: Puzzle) -> bool:
    tally, area = Counter(tally_of(puzzle)), puzzle.height * puzzle.width
    cells, strays = tally.total(), (tally - Counter(puzzle.tiles.halves)).total()
    side = min(puzzle.height, puzzle.width)
    if has_copies(puzzle.tiles) and min(puzzle.order + 1, side) < 3:  # any table of 0 and 1
        return False
    if cells <= LEAST_CELLS and not has_doubles(puzzle.tiles):  # as 1 2 3 is, twice
        return False
    if cells < LEAST_CELLS or side < 3:  # perhaps a diagram
        return not strays and cells == area >= _SMALLEST_SET and side > 1
    # A stated set is taken for any array of its size, such as a map of the answer.
    return _CELLS_PER_STRAY * strays <= cells or _is_like_one(puzzle.grid)


def _is_like_one(rows: Grid) -> bool:
    """Whether it has about as many cells as a full set of its numbers, and is no strip."""
    tally, height = tally_numbers(rows), len(rows)
    cells, (least, most) = tally.total(), _CELLS_PER_SET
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


def _is_column_of_tiles(entry: Entry) -> bool:
    return _is_grid(entry) and entry.puzzle.width == 2 and bool(_tiles_listed(entry.puzzle.grid))


def _with_listed_set(one: Candidate, sets: dict[frozenset[tuple[int, int]], TileSet]) -> Candidate:
    """A grid that fits no usual set may be made of the tiles that are listed beside it."""
    is_settled = _is_grid(one.found) and numbers_add_up(one.found.puzzle)
    tiles = sets.get(frozenset(tally_numbers(one.cells).items()))
    is_grid = len(set(map(len, one.cells))) == 1 and min(len(one.cells), len(one.cells[0])) > 2
    if is_settled or not tiles or not is_grid or len(one.cells) * len(one.cells[0]) > MAX_CELLS:
        return one
    return one._replace(found=Entry(Puzzle(one.cells, tiles)))
