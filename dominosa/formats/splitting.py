"""Telling a heading from a row, and one grid from the next, by the arithmetic of tile sets."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from dominosa.core.cells import Grid
from dominosa.core.errors import InputError
from dominosa.core.inference import Fit
from dominosa.core.puzzle import Puzzle
from dominosa.formats import grids
from dominosa.formats.entries import Size, Stated
from dominosa.formats.rows import Row

_MOST_HEADINGS = 3
_MOST_PARAGRAPHS = 4
_MOST_OUTLINES = 12
_SAMPLE_ROWS = 10
_CANCELLING_MISTAKES = 2


class Piece(NamedTuple):
    """Rows taken as one puzzle, with any heading. Without `fit`, they are a bad one."""

    rows: list[Row]
    grid: Grid = ()
    fit: Fit | None = None
    error: InputError | None = None

    @property
    def is_exact(self) -> bool:
        return self.fit is not None and not self.fit.mistakes

    @property
    def is_single_set(self) -> bool:
        return self.fit is not None and len(self.fit.tiles.copies) == len(self.fit.tiles)

    def puzzle(self, stated: Stated) -> Puzzle | InputError:
        if self.error or not self.fit:
            return self.error or _explain(self.rows, stated)
        try:
            return Puzzle(self.grid, self.fit.tiles)
        except InputError as error:
            return error


def split(rows: list[Row], stated: Stated, is_cut_short: bool = False) -> Iterator[Piece]:
    """The puzzles in a run of rows. Each row is in just one piece, in order."""
    paragraphs = _paragraphs(rows)
    start = 0
    while start < len(paragraphs):
        pieces, used = _read_paragraph(paragraphs[start], stated, is_cut_short), 1
        if not _is_certain(pieces, stated):
            # A blank line may be a stray one, or come after a heading.
            for count in range(2, min(_MOST_PARAGRAPHS, len(paragraphs) - start) + 1):
                joined = list(chain.from_iterable(paragraphs[start : start + count]))
                longer = _read_paragraph(joined, stated, is_cut_short)
                if _is_better(longer, pieces, stated):
                    pieces, used = longer, count
                    break
        yield from pieces
        start += used


def _paragraphs(rows: list[Row]) -> list[list[Row]]:
    """The rows, parted where there are more blank lines than between most of them."""
    gaps = sorted(row.gap for row in rows[1:])
    usual_gap = gaps[(len(gaps) - 1) // 2] if gaps else 0
    starts = [index for index, row in enumerate(rows) if row.gap > usual_gap or not index]
    return [rows[start:end] for start, end in pairwise([*starts, len(rows)])]


def _is_certain(pieces: list[Piece], stated: Stated) -> bool:
    first = pieces[0]
    if len(first.rows) == 1 and not stated.size and grids.header_of(first.rows[0]):
        return len(first.grid) > 1  # `12` alone is more likely a heading than the tile 1-2
    return all(piece.is_exact and (piece.is_single_set or stated.tiles) for piece in pieces)


def _is_better(longer: list[Piece], pieces: list[Piece], stated: Stated) -> bool:
    if len(pieces) == 1 and (not pieces[0].fit or len(pieces[0].rows) == 1):
        is_near = len(longer) == 1 and longer[0].is_single_set
        return is_near or all(piece.is_exact for piece in longer)
    return len(longer) == 1 and _is_certain(longer, stated)


def _read_paragraph(rows: list[Row], stated: Stated, is_cut_short: bool) -> list[Piece]:
    """Rows with nothing between them: one grid, or a stack of several."""
    whole = _read_whole(rows, stated)
    if whole.is_single_set or (whole.fit and any(stated)):
        return [whole]
    stack = _read_stack(rows, stated, is_cut_short)
    if not all(piece.fit for piece in stack):
        return stack if not whole.fit and any(piece.is_exact for piece in stack) else [whole]
    if not whole.fit:
        return stack
    extra = sum(piece.fit.mistakes for piece in stack if piece.fit) - whole.fit.mistakes
    if extra <= 0:
        return stack
    if whole.is_exact or extra > _CANCELLING_MISTAKES:
        return [whole]
    grid = stack[0].grid
    doubt = InputError(
        f"{grids.lines_name(rows)} can be read in two ways, each with mistakes; give --size "
        f"{len(grid)}x{len(grid[0])} for {len(stack)} grids, or --tiles '{whole.fit.tiles}' for one"
    )
    return [Piece(rows, error=doubt)]


def _read_whole(rows: list[Row], stated: Stated) -> Piece:
    """The rows as one grid, after whichever lines around it make it fit best."""
    best = Piece(rows)
    for body, size in _bodies(rows, stated.size):
        piece = _fitted(rows, body, stated._replace(size=size) if size else stated)
        if piece.fit and (not best.fit or piece.fit.mistakes < best.fit.mistakes):
            best = piece
        if best.is_exact:
            break
    return best


def _fitted(rows: list[Row], body: list[Row], stated: Stated) -> Piece:
    try:
        grid = grids.grid_of(body, stated.size)
    except InputError:
        return Piece(rows)
    return Piece(
        rows,
        grid,
        grids.fit_of(grid, stated),
        None if stated.size else grids.strip_error(body, grid),
    )


def _bodies(rows: list[Row], size: Size | None) -> Iterator[tuple[list[Row], Size | None]]:
    """The rows that may be the grid itself, each time with the size that a header gives them."""
    yield rows, None
    is_lettered = sum(bool(row.letter) for row in rows[:_SAMPLE_ROWS]) > 2

    def is_remark(row: Row) -> bool:
        return row.is_doubtful and not (is_lettered and row.letter)

    if len(rows) > 2 and is_remark(rows[-1]):
        rows = rows[:-1]
        yield rows, None
    for start, heading in enumerate(rows[: min(_MOST_HEADINGS, len(rows) - 1)], 1):
        header, body = grids.header_of(heading), rows[start:]
        if header and header.width and not size:
            yield body, (header.height, header.width)
            yield body, (header.width, header.height)
        elif (header and (header.height == len(body) or _is_narrower(heading, rows[-1]))) or (
            len(body) > 1 and (is_remark(heading) or _is_counting(heading.cells))
        ):
            yield body, None
        elif not header:
            break
    for body in (rows, rows[1:] if is_remark(rows[0]) or _is_counting(rows[0].cells) else []):
        if len(body) > 2 and _is_counting(tuple(row.cells[row.indent] for row in body)):
            yield [row._replace(cells=row.cells[row.indent + 1 :], indent=0) for row in body], None


def _is_narrower(heading: Row, row: Row) -> bool:
    return len(heading.cells) - heading.indent < len(row.cells) - row.indent


def _is_counting(cells: tuple[int | None, ...]) -> bool:
    """Whether these look like the labels of rows or columns: 0 1 2, 1 2 3 or A B C."""
    numbers = [cell for cell in cells if cell is not None]
    return len(numbers) > 2 and all(after == before + 1 for before, after in pairwise(numbers))


def _read_stack(rows: list[Row], stated: Stated, is_cut_short: bool) -> list[Piece]:
    pieces: list[Piece] = []
    start = 0
    while start < len(rows):
        piece = next(filter(lambda piece: piece.fit, _cuts(rows, start, stated)), None)
        if piece is None:  # it is probably as high as the one before, or as a usual grid
            height = len(pieces[-1].rows) if pieces else _usual_height(rows[start])
            is_last = start + 2 * height > len(rows)
            piece = Piece(rows[start : None if is_last else start + height])
        pieces.append(piece)
        start += len(piece.rows)
    if pieces[-1].fit or is_cut_short or len(pieces[-1].rows) == len(pieces[0].rows):
        return pieces
    # A row is missing or extra somewhere, so a near fit may be the halves of two grids.
    sound = next(index for index, piece in enumerate(pieces) if not piece.is_exact)
    return [*pieces[:sound], Piece(rows[sum(len(piece.rows) for piece in pieces[:sound]) :])]


def _usual_height(row: Row) -> int:
    width = len(row.cells) - row.indent
    return 1 if row.is_packed and width > 12 and grids.usual_size(width) else max(2, width - 1)


def _cuts(rows: list[Row], start: int, stated: Stated) -> Iterator[Piece]:
    """The ways in which the first grid of a stack may end, the likeliest first."""
    header = grids.header_of(rows[start]) if start + 1 < len(rows) else None
    if header and not stated.size:
        piece = _read_whole(rows[start : start + 1 + header.height], stated)
        is_narrower = len(rows[start].cells) != len(rows[start + 1].cells)
        if piece.fit and (is_narrower or header.order in (None, piece.fit.tiles.order)):
            yield piece
    for first in range(start, min(start + (3 if header else 1), len(rows))):
        for height in _heights(rows, first, stated):
            rest = len(rows) - first - height
            if (
                rest == 0
                or rest >= min(height, _usual_height(rows[first]))
                or (rest > 0 and _starts_anew(rows, first + height))
            ):
                piece = _read_whole(rows[start : first + height], stated)
                if piece.is_single_set or any(stated):
                    yield piece


def _starts_anew(rows: list[Row], index: int) -> bool:
    return abs(len(rows[index].cells) - len(rows[index - 1].cells)) > 1


def _heights(rows: list[Row], start: int, stated: Stated) -> Iterator[int]:
    row = rows[start]
    width = len(row.cells) - row.indent
    if stated.size:
        cells = stated.size[0] * stated.size[1]
        yield 1 if width == cells else stated.size[0] if width > 1 else cells
    elif stated.tiles:
        missing, end = 2 * len(stated.tiles), start
        while missing > 0 and end < len(rows):
            missing -= max(1, len(rows[end].cells) - rows[end].cells.count(None))
            end += 1
        yield end - start
    elif any(None in row.cells or row.has_empties for row in rows[start : start + _SAMPLE_ROWS]):
        yield from _outline_heights(rows, start)
    if not any(stated):
        yield from (height for height in (width + 1, width - 1) if height > 1)
        if grids.usual_size(width):
            yield 1


def _outline_heights(rows: list[Row], start: int) -> Iterator[int]:
    """The heights at which a stack of grids with holes repeats its outline."""
    for count in range(2, _MOST_OUTLINES + 1):
        height, rest = divmod(len(rows), count)
        if not rest and not start % height and height > 1:
            pairs = zip(rows[:height], rows[height : 2 * height], strict=True)
            if all(_outline(one) == _outline(other) for one, other in pairs):
                yield height


def _outline(row: Row) -> list[bool]:
    return [cell is None for cell in row.cells]


def _explain(rows: list[Row], stated: Stated) -> InputError:
    """What is wrong with a bad piece, leaving aside a header that is plainly not a row."""
    for heading in rows[: min(_MOST_HEADINGS, len(rows) - 1)]:
        header = grids.header_of(heading)
        is_like_row = abs(len(heading.cells) - len(rows[-1].cells)) < 2
        if not header or (is_like_row and header.height != len(rows) - 1):
            break
        rows = rows[1:]
        if header.width and not stated.size:
            stated = stated._replace(size=(header.height, header.width))
    return grids.what_is_wrong(rows, stated)
