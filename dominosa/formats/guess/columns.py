"""What only the columns of a band of rows can tell.

A mark that stands in the same place in every row is no hole. Indentation may draw a shape. A gutter
may part grids that stand side by side.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise
from math import gcd

from dominosa.core.errors import LimitError
from dominosa.core.limits import MAX_CELLS
from dominosa.core.parity import unbalanced_region
from dominosa.core.tiles import has_doubles
from dominosa.formats.advice import is_solvable
from dominosa.formats.base import ReadOptions
from dominosa.formats.guess.row import BAR, Row, read_row, sheet_row
from dominosa.formats.guess.segments import (
    Segment,
    are_better,
    header_of,
    is_usual,
    read_segment,
    usual_gap_of,
)
from dominosa.kinds import Entry

_TALLEST_BAND = 400
_TOKEN = re.compile(r"[0-9]+|\S")
_MARK = re.compile(r"[^\w\s,;|#?\[\](){}\"'.]|_|(?<=[0-9])\.(?=[0-9])")
_INK = re.compile(r"[^\s,;|]")
_NOT_BLANK = re.compile(r"[^0-9\s|]")
_DIGIT = re.compile("[0-9]")
_NUMBER = re.compile("[0-9]+")
_MOST_GUTTER_WIDTHS = 4
_FEW_RAGGED_ROWS = 2


def laid_out(rows: list[Row], stated: ReadOptions) -> list[list[Row]]:
    """The rows made plain, in runs. Grids that stood side by side are a run each."""
    runs: list[list[Row]] = [[]]
    for band in _bands(rows):
        if is_usual(band) or not 1 < len(band) < _TALLEST_BAND:
            runs[-1] += band
            continue
        band = _as_table(band)
        band = _without_spacers(band) if _is_sheet(band) else _without_marks(band)
        if parts := _side_by_side(band, stated):
            if len(parts) > 1:  # one of them may have narrower gutters of its own
                parts = [run for part in parts for run in laid_out(part, stated)]
            runs += [*parts, []]
        else:
            runs[-1] += _indented(band, stated)
    return [run for run in runs if run]


def _bands(rows: list[Row]) -> Iterator[list[Row]]:
    usual_gap = usual_gap_of(rows)
    starts = [index for index, row in enumerate(rows) if not index or row.gap > usual_gap]
    return (rows[start:end] for start, end in pairwise([*starts, len(rows)]))


def _is_sheet(band: list[Row]) -> bool:
    return any(row.has_empties for row in band)


def _as_table(band: list[Row]) -> list[Row]:
    """Rows with a bar between all cells, as in Markdown and LaTeX, are those of a sheet."""
    table = [[field.strip() for field in BAR.split(row.text)] for row in band]
    is_table = all(len(fields) == len(table[0]) > max(2, band[0].width - 1) for fields in table)
    if not is_table or any(" " in field for fields in table for field in fields):
        return band
    return [sheet_row(one, row.line, row.gap) or row for row, one in zip(band, table, strict=True)]


def _without_marks(band: list[Row]) -> list[Row]:
    """The rows without bullets, dashes between the numbers, or a rule of dashes."""
    mark = _MARK.search(band[-1].text) or _MARK.search(band[0].text)
    if not mark or (mark[0] == "." and not band[-1].is_packed):
        return band
    if not any(None in row.cells for row in band):
        return band
    head = band[:1] if mark[0] not in band[0].text and header_of(band[0]) else []
    body = [row for row in band[len(head) :] if row.text.replace(mark[0], "").strip()]
    places = [
        tuple(place for place, token in enumerate(_TOKEN.findall(row.text)) if token == mark[0])
        for row in body
    ]
    if not any(places):
        return [*head, *body] if len(body) > 1 else band
    # One row may have lost a cell.
    if not all(places) or Counter(places).most_common(1)[0][1] < max(2, len(body) - 1):
        return band
    if not all(_is_bullet_or_separator(mark[0], row.text) for row in body):
        return band
    plain = [read_row(row.text.replace(mark[0], " "), row.line, row.gap) for row in body]
    is_better = all(row and not isinstance(row.fault, LimitError) for row in plain)
    return [*head, *filter(None, plain)] if is_better else band


def _is_bullet_or_separator(mark: str, text: str) -> bool:
    """Whether it stands between all the numbers of a row, or between none."""
    gaps = _NUMBER.split(text)[1:-1]
    return len({mark in gap for gap in gaps}) < 2


def _used_columns(band: list[Row]) -> list[int]:
    return sorted({at for row in band for at, cell in enumerate(row.cells) if cell is not None})


def _without_spacers(band: list[Row]) -> list[Row]:
    """A sheet's rows without the empty columns that stand between every two, as merging leaves."""
    used = _used_columns(band)
    pitch = gcd(*(after - before for before, after in pairwise(used)))
    if len(used) < 3 or pitch == 1:
        return band
    first = used[0] % pitch
    return [
        row._replace(cells=row.cells[first::pitch], indent=len(range(first, row.indent, pitch)))
        for row in band
    ]


def _side_by_side(band: list[Row], stated: ReadOptions) -> list[list[Row]]:
    whole = read_segment(band, stated)
    if whole.fit and whole.is_likely and not whole.fit.tiles.partial:
        return []
    for parts in _cuts(band, stated):
        segments = [read_segment(part, stated) for part in parts]
        if any(_is_scrap(one, _is_sheet(band) or bool(stated.tiles)) for one in segments):
            continue
        # Mistakes in two parts may cancel out, so one sound part outweighs a fit of the whole.
        if are_better(segments, Segment(band) if any(one.is_exact for one in segments) else whole):
            return parts
    return []


def _is_scrap(part: Segment, may_lack_doubles: bool) -> bool:
    """Any scrap of a grid is near to a set without doubles."""
    is_strip = min(len(part.rows), max(row.width for row in part.rows)) < 2
    return is_strip or bool(part.fit and not has_doubles(part.fit.tiles) and not may_lack_doubles)


def _cuts(band: list[Row], stated: ReadOptions) -> Iterator[list[list[Row]]]:
    """Ways to part the band into grids: where it shows a gap, or else into usual widths."""
    if not _is_sheet(band):
        yield from _cuts_at_gutters(band)
    elif used := _used_columns(band):
        spans = _spans(used, 1)
        parts = [_columns(band, *span) for span in spans]
        # Words beside a grid are names or remarks, but an unknown cell must stay in some part.
        has_lost_unknown = any(row.has_unknown for row in band) and not any(
            row.has_unknown for part in parts for row in part
        )
        if (len(spans) > 1 or any(row.fault for row in band)) and not has_lost_unknown:
            yield parts
    first, end = band[0].indent, len(band[0].cells)
    if (stated.tiles and stated.tiles.partial) or any(row.fault or row.letter for row in band):
        return
    for width in (stated.size[1],) if stated.size else (len(band) + 1, len(band) - 1):
        is_multiple = end - first > width > 3 and (end - first) % width == 0
        if is_multiple and all((row.indent, len(row.cells)) == (first, end) for row in band):
            parts = [_columns(band, start, start + width) for start in range(first, end, width)]
            is_whole = all(len(part) == len(band) for part in parts)
            if is_whole and (stated.has_tiles_or_size or not _is_one_puzzle(band, parts)):
                yield parts


def _is_one_puzzle(band: list[Row], parts: list[list[Row]]) -> bool:
    """The halves of a set with copies may each add up by chance, but seldom have solutions."""
    stated = ReadOptions()
    found = (read_segment(part, stated).entry(stated) for part in parts)
    are_puzzles = (isinstance(one, Entry) and is_solvable(one.puzzle) for one in found)
    return read_segment(band, stated).is_exact and not all(are_puzzles)


def _columns(band: list[Row], start: int, end: int) -> list[Row]:
    return [
        row._replace(text="", cells=cells, indent=0, fault=row.fault if None in cells else None)
        for row in band
        if (cells := row.cells[start:end]).count(None) < len(cells)
    ]


def _spans(used: list[int], gap: int) -> list[tuple[int, int]]:
    """The stretches of the used places that are parted by at least `gap` unused ones."""
    breaks = [pair for pair in pairwise(used) if pair[1] - pair[0] > gap]
    edges = [*used[:1], *chain.from_iterable(breaks), *used[-1:]]
    return [(first, last + 1) for first, last in zip(edges[::2], edges[1::2], strict=True)]


def _cuts_at_gutters(band: list[Row]) -> Iterator[list[list[Row]]]:
    used = _inked(band)
    gaps = sorted({after - before - 1 for before, after in pairwise(used)}, reverse=True)
    for gap in gaps[:-1][:_MOST_GUTTER_WIDTHS]:  # the narrowest is that between cells
        parts = [
            [part for row in band if (part := read_row(_shown(row)[start:end], row.line, row.gap))]
            for start, end in _spans(used, gap)
        ]
        if all(parts):
            yield parts


def _shown(row: Row) -> str:
    """A tab is always wider than the space between two cells."""
    return row.text.replace("\t", "  \t").expandtabs()


def _inked(band: list[Row]) -> list[int]:
    return sorted({mark.start() for row in band for mark in _INK.finditer(_shown(row))})


def _indented(band: list[Row], stated: ReadOptions) -> list[Row]:
    """Ragged rows with a hole for each blank, if their numbers line up and make a puzzle."""
    for start in (0, 1) if header_of(band[0]) else (0,):
        body = band[start:]
        digits = {sum(map(str.isdecimal, row.text)) for row in body}
        is_ragged = len({row.width for row in body}) > 1 and len(digits) > 1
        if not is_ragged or _is_sheet(body) or any(_NOT_BLANK.search(row.text) for row in body):
            continue
        for rows in filter(_is_shape, _lattices(body)):
            shape = read_segment(rows, stated)
            if shape.is_likely and not unbalanced_region(shape.grid):
                return band if read_segment(band, stated).fit else [*band[:start], *rows]
    return band


def _lattices(band: list[Row]) -> Iterator[list[Row]]:
    """The rows with each cell in its column, be it a digit or a number set right or left."""
    for pattern, edge in (
        (_DIGIT, re.Match.end),
        (_NUMBER, re.Match.end),
        (_NUMBER, re.Match.start),
    ):
        lines = [
            {edge(cell): int(cell[0][:9]) for cell in pattern.finditer(row.text.expandtabs())}
            for row in band
        ]
        used = sorted(set().union(*lines))
        is_even = len({after - before for before, after in pairwise(used)}) == 1
        if is_even and len(used) * len(band) <= MAX_CELLS:
            yield [
                Row(row.line, row.gap, "", tuple(map(line.get, used)))
                for row, line in zip(band, lines, strict=True)
            ]


def _is_shape(rows: list[Row]) -> bool:
    """Whether there is more to it than a stray space, or a row or two of the wrong length."""
    outlines = ["".join(" " if cell is None else "#" for cell in row.cells) for row in rows]
    odd, gapped = sum(" " in one for one in outlines), sum(" " in one.strip() for one in outlines)
    if gapped > 1 or len(rows) - max(map(outlines.count, outlines)) > _FEW_RAGGED_ROWS:
        return True
    return odd <= _FEW_RAGGED_ROWS and " " in (outlines[0][0], outlines[-1][0])
