"""Square figures, alone or among grids. The grammar of typed ones is `squares.text_format`."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from dominosa.core.errors import InputError, LimitError
from dominosa.core.limits import MAX_CELLS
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
            raise LimitError(f"no figure ends within the limit of {MAX_CELLS:,} cells")
    for block in blocks(source.text):
        grids = [] if _is_figure(block) else _grids(block, stated)
        is_grid = grids and (isinstance(grids[0], Entry) or not _looks_like_figure(block))
        yield from grids if is_grid else [_figure(block)]


def read_only_figures(source: Source) -> Iterator[EntryOrError]:
    """Where no grid is meant, whatever is not a figure is told what a figure looks like."""
    from dominosa.formats.jsonl import json_values
    from dominosa.squares.text_format import blocks

    if not (start := source.text.lstrip()[:1]):
        raise InputError("it is empty")
    if start not in "{[":
        yield from map(_figure, blocks(source.text))
        return
    for value in json_values(source.text):
        yield from map(_stored_figure, value if isinstance(value, list) and value else [value])


def _stored_figure(record: Any) -> EntryOrError:
    from dominosa.squares.records import from_json

    try:
        return record if isinstance(record, InputError) else Entry(from_json(record))
    except InputError as error:
        return error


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
