"""Text that holds typed square figures, perhaps among grids. The grammar is `squares.typed`."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from dominosa.core.errors import InputError, LimitError
from dominosa.core.limits import MAX_CELLS
from dominosa.formats import text
from dominosa.formats.base import EntryOrError, ReadOptions, Source
from dominosa.formats.guess.rows.sections import scan_lines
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
            raise LimitError(f"no figure ends within the limit of {MAX_CELLS:,} cells")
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
    """Whether it says so, or reads as one with a square to fill and no two numbers in a square."""
    if "kind" in block.notes:
        return True
    has_sign = any(_SIGN.match(line) for _, line in (*block.rows, *block.dominoes))
    if not has_sign or isinstance(entry := _figure(block), InputError):
        return False
    clues = getattr(entry.subject, "clues", None)
    pins = {(entry.subject.figure.square_at(cell), n) for cell, n in clues.pins} if clues else set()
    return len(pins) == len(dict(pins))


def _looks_like_figure(block: "Block") -> bool:
    marks = "".join(line for _, line in block.rows)
    is_outline = len(block.rows) > 1 and _ROW.fullmatch(marks) is not None
    return is_outline and 4 * marks.count("#") > sum(map(str.isdigit, marks))
