"""Outlines and clue puzzles as a person types them."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from dominosa.core.blame import blaming
from dominosa.core.cells import Slot, parse_slot, slot_name
from dominosa.core.errors import InputError
from dominosa.core.limits import check_cells
from dominosa.squares.conditions import Conditions
from dominosa.squares.figure import CELL, GAP, Figure
from dominosa.squares.puzzles import CluePuzzle

_CELL_NAME = re.compile(r"\br[0-9]+c[0-9]+", re.IGNORECASE)
_LABEL = re.compile(r"(given )?domino(e?s)?\s*(:|$)", re.IGNORECASE)
_DASH = re.compile(r"\s*[-\u2010-\u2015\u2212]\s*")
_SEPARATORS = re.compile(r"[\s,;]+")
_SPACED_MARK = re.compile(r"[#.]|[0-9]|1[0-9]")
_WORD = re.compile(r"[^\W\d_]{2}")

Line = tuple[int, str]
"""A line's number, from 1, and its text."""


@dataclass
class Block:
    """The lines of one figure: words above, the outline, and dominoes below."""

    heading: list[Line] = field(default_factory=list)
    rows: list[Line] = field(default_factory=list)
    dominoes: list[Line] = field(default_factory=list)

    @property
    def first_line(self) -> int:
        return (self.rows or self.dominoes or self.heading)[0][0]


def blocks(text: str) -> Iterator[Block]:
    """A blank line ends an outline, so a file may hold many."""
    block, is_closed = Block(), False
    for number, line in enumerate(text.splitlines(), 1):
        words = line.strip()
        if not words:
            is_closed = bool(block.rows)
        elif block.rows and (_LABEL.match(words) or _CELL_NAME.search(words)):
            block.dominoes.append((number, words))
            is_closed = True
        else:
            if is_closed:
                yield block
                block, is_closed = Block(), False
            is_heading = not block.rows and (_WORD.search(words) or _CELL_NAME.search(words))
            (block.heading if is_heading else block.rows).append((number, line.rstrip()))
    if block.rows or block.heading:
        yield block


def read_block(block: Block) -> Figure | CluePuzzle:
    """A bare outline is a figure. With a number or a domino it is a clue puzzle."""
    for number, line in block.heading:
        if _CELL_NAME.match(_LABEL.sub("", line.strip()).strip()):
            raise InputError(f"line {number}: list the dominoes below the outline")
    if not block.rows:
        number, line = block.heading[0]
        raise InputError(
            f"line {number}: expected an outline of {CELL} and {GAP}, not {line.strip()[:40]!r}"
        )
    title = block.heading[0][1].strip().lstrip(CELL).strip() if block.heading else ""
    rows = _marks(block.rows)
    dominoes = [slot for line in block.dominoes for slot in _slots(line)]
    pins = {
        (row, column): int(mark)
        for row, marks in enumerate(rows)
        for column, mark in enumerate(marks)
        if mark not in (CELL, GAP)
    }
    outline = ["".join(GAP if mark == GAP else CELL for mark in marks) for marks in rows]
    if not pins and not dominoes:
        return Figure(outline, title)
    return CluePuzzle(Figure(outline), Conditions(pins, dominoes=dominoes), title=title)


def to_text(item: Figure | CluePuzzle) -> str:
    """The text that a person would type for a figure or a clue puzzle."""
    if isinstance(item, Figure):
        return "\n".join([*_heading(item.name, "figure"), *item.outline]) + "\n"
    if item.clues.off_rim:
        raise InputError("the text format cannot keep a number off the rim; use JSON")
    shown, width = item.shown, len(str(item.figure.order))
    rows = [
        " ".join(str(shown.get((row, at), mark)).rjust(width) for at, mark in enumerate(marks))
        for row, marks in enumerate(item.figure.outline)
    ]
    dominoes = [" ".join(map(slot_name, item.clues.dominoes))] if item.clues.dominoes else []
    return "\n".join([*_heading(item.title, "puzzle"), *rows, *dominoes]) + "\n"


def _heading(title: str, noun: str) -> list[str]:
    """A title without a word in it, such as 5,4,5, would pass for a row of the outline."""
    line = " ".join(title.split())
    return [line if _WORD.search(line) else f"{noun} {line}"] if line else []


def _marks(rows: list[Line]) -> list[list[str]]:
    """Each row's marks, which are either all set apart by spaces or all run together."""
    check_cells(sum(len(line) for _, line in rows))
    spaced = [line.split() for _, line in rows]
    if all(_SPACED_MARK.fullmatch(mark) for marks in spaced for mark in marks):
        for (number, _), marks in zip(rows, spaced, strict=True):
            if len(marks) != len(spaced[0]):
                raise InputError(
                    f"line {number} has {len(marks)} marks, but line {rows[0][0]} has "
                    f"{len(spaced[0])}; write {GAP} for each gap"
                )
        return spaced
    lines = textwrap.dedent("\n".join(line.replace("\xa0", " ") for _, line in rows)).split("\n")
    for (number, _), line in zip(rows, lines, strict=True):
        if stray := re.search(r"[^#.0-9\s]", line):
            raise InputError(
                f"line {number}: cannot read {stray[0]!r}; "
                f"write {CELL} for a cell, {GAP} for a gap and a number for a clue"
            )
    for (number, _), line in zip(rows, lines, strict=True):
        if re.search(r"\s", line.lstrip(" ")):
            raise InputError(
                f"line {number}: put a space between all the marks or between none, "
                f"and write {GAP} for a gap"
            )
    return [list(line.replace(" ", GAP)) for line in lines]


def _slots(line: Line) -> list[Slot]:
    number, text = line
    names = _SEPARATORS.split(_DASH.sub("-", _LABEL.sub("", text, count=1)))
    with blaming(f"line {number}"):
        return [parse_slot(name[:40]) for name in names if name]
