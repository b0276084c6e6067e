"""Square figures, alone or among grids. The grammar of typed ones is `squares.text_format`."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from dominosa.core.errors import InputError, LimitError
from dominosa.core.limits import MAX_CELLS
from dominosa.core.phrases import Number, Phrase
from dominosa.formats import text
from dominosa.formats.base import EntryOrError, ReadOptions, Source
from dominosa.formats.guess.sections import scan_lines
from dominosa.kinds import Entry

if TYPE_CHECKING:
    from dominosa.squares.text_format import Block

_SIGN = re.compile(r"^(?:[ \t.0-9]*+#[ \t.0-9#]*+|kind:.*|r[0-9]+c[0-9]+-.*)$", re.MULTILINE)
_BLOCK_END = re.compile(r"\n[^\S\n]*+\n")
_LONGEST_BLOCK = 5 * MAX_CELLS
_ROW = re.compile(r"[\s#.0-9]+")


def sniff(source: Source) -> bool:
    """`#` is also a hole in a grid, so a damaged figure is told by not being a grid either."""
    if not any(sign in source.head for sign in "#:-") or not _SIGN.search(source.head):
        return False
    from dominosa.squares.text_format import blocks

    found = list(blocks(source.head))
    if any(map(_is_figure, found)):
        return True
    return any(map(_looks_like_figure, found)) and not any(
        isinstance(one, Entry) for one in text.scan(source.head, ReadOptions())
    )


def read(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    from dominosa.squares.text_format import blocks

    for start in range(0, len(source.text) - _LONGEST_BLOCK, _LONGEST_BLOCK):
        if not _BLOCK_END.search(source.text, start, start + _LONGEST_BLOCK):
            raise LimitError(Phrase("typed_figure.endless", most=Number(MAX_CELLS)))
    for block in blocks(source.text):
        grids = [] if _is_figure(block) else _grids(block, stated)
        is_grid = grids and (isinstance(grids[0], Entry) or not _looks_like_figure(block))
        yield from grids if is_grid else [_figure(block)]


def _grids(block: "Block", stated: ReadOptions) -> list[EntryOrError]:
    return list(scan_lines(sorted([*block.heading, *block.rows, *block.dominoes]), stated))


def _figure(block: "Block") -> EntryOrError:
    from dominosa.squares.text_format import read_block

    try:
        return Entry(read_block(block))
    except InputError as error:
        return error


def _is_figure(block: "Block") -> bool:
    """Whether it says so, or reads as one with a square to fill.

    A grid with `#` for a few holes may have a figure's outline, but not one number to a square.
    """
    if "kind" in block.notes:
        return True
    has_sign = any(_SIGN.match(line) for _, line in (*block.rows, *block.dominoes))
    if not has_sign:
        return False
    entry = _figure(block)
    if isinstance(entry, InputError):
        return False
    return _is_mostly_unfilled(block) or not _has_clashing_clues(entry)


def _has_clashing_clues(entry: Entry) -> bool:
    from dominosa.squares.puzzles import CluePuzzle

    puzzle = entry.subject
    if not isinstance(puzzle, CluePuzzle):
        return False
    pins = {(puzzle.figure.square_at(cell), number) for cell, number in puzzle.clues.pins}
    return len(pins) > len(dict(pins))


def _looks_like_figure(block: "Block") -> bool:
    if len(block.rows) < 2:
        return False
    marks = _marks_in(block)
    has_cells_to_fill = 4 * marks.count("#") > sum(map(str.isdigit, marks))
    return _is_mostly_unfilled(block) or (has_cells_to_fill and bool(_ROW.fullmatch(marks)))


def _is_mostly_unfilled(block: "Block") -> bool:
    marks = _marks_in(block).replace(".", "")
    return 4 * marks.count("#") > 3 * len(marks)


def _marks_in(block: "Block") -> str:
    return "".join(mark for _, line in block.rows for mark in line.split())
