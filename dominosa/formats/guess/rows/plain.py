"""A short cut through the commonest long file: bare, wide, faultless grids, one after another."""

from collections.abc import Generator

from dominosa.core.errors import InputError
from dominosa.core.limits import MAX_ORDER
from dominosa.core.puzzle import Puzzle, numbers_add_up
from dominosa.core.tiles import has_copies
from dominosa.formats.base import ReadOptions, lines_of
from dominosa.formats.guess.rows.row import plain_cells
from dominosa.kinds import Entry

_MOST_BLANKS = 100
_LEAST_WIDTH = 4  # a narrower row may be a header


def scan(text: str, delimiter: str | None, stated: ReadOptions) -> Generator[Entry, None, int]:
    """The leading grids of that kind. It returns the position at which to go on reading.

    It leaves the last of them unread, since what follows may belong to it.
    """
    held, held_start, start, end = None, 0, 0, 0
    rows: list[tuple[int, ...]] = []
    for line in () if stated.has_tiles_or_size else lines_of(text):
        end += len(line) + 1
        if not line and not rows and end < start + _MOST_BLANKS:
            continue
        rows.append(cells := plain_cells(line.split(delimiter, MAX_ORDER + 2)))
        if len(cells) < _LEAST_WIDTH or len(cells) != len(rows[0]):
            break
        if len(rows) == len(cells) - 1:
            try:
                puzzle = Puzzle(rows)
            except InputError:
                break
            if not numbers_add_up(puzzle) or has_copies(puzzle.tiles):
                break
            if held:
                yield held
            held, held_start, start, rows = Entry(puzzle), start, end, []
    return held_start
