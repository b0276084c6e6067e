"""The board that `hint` and `explain` print, which names its rows and columns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil

from dominosa.core.cells import Cell, Slot, neighbours, slot_between
from dominosa.core.limits import MAX_CELLS
from dominosa.core.puzzle import Puzzle
from dominosa.formats.base import ReadOptions
from dominosa.formats.guess.brackets import line_finder
from dominosa.formats.guess.choosing import Candidate, of_grid
from dominosa.kinds import Entry

_STRIP = re.compile(
    r"^(?P<ruler> *+(?:c[0-9]{1,3}+ *+)*+)\n"
    r"(?P<lines> *+[-+\u2500-\u253c][^\w\n]*+\n *+r1 .*+\n.*+(?:\n *+r[0-9]++\b.*+\n.*+)*+)",
    re.MULTILINE,
)
_NAME = re.compile(r"c([0-9]+)")
_NUMBER = re.compile(r"[0-9]{1,3}")
_UP, _DOWN, _LEFT, _RIGHT = "│|+┘┤└├┴┼", "│|+┐┤┌├┬┼", "─-+┘┐┤┴┬┼", "─-+└┌├┴┬┼"


@dataclass
class _Drawing:
    line: int
    pitch: int
    height: int
    width: int = 0
    numbers: dict[Cell, int] = field(default_factory=dict)
    lines: set[Slot] = field(default_factory=set)


def candidates(text: str, stated: ReadOptions) -> Iterator[Candidate]:
    line_at, drawings = line_finder(text), list[_Drawing]()
    for strip in _STRIP.finditer(text):
        lines = strip["lines"].replace("\xa0", " ").split("\n")
        margin = lines[1].index("r") + len(f"r{len(lines) // 2} ")
        names = [(int(name[1]), name.end() - margin) for name in _NAME.finditer(strip["ruler"])]
        # A wide board is cut into strips, and each goes on with the names of the columns.
        if names and (not drawings or names[0][0] <= drawings[-1].width):
            (first, end), (last, last_end) = names[0], names[-1]
            pitch = (last_end - end) // (last - first) if last > first else ceil(end / (first or 1))
            drawings.append(_Drawing(line_at(strip.start()), max(2, pitch), len(lines) // 2))
        if drawings and len(lines) * max(map(len, lines)) <= 20 * MAX_CELLS:
            _read_strip([line[margin:] for line in lines], drawings[-1])
    for drawing in drawings:
        if 0 < drawing.height * drawing.width <= MAX_CELLS:
            yield _candidate(drawing, stated)


def without_boards(text: str) -> str:
    return _STRIP.sub(lambda strip: "\n" * strip[0].count("\n"), text)


def _read_strip(lines: list[str], drawing: _Drawing) -> None:
    """A line is told by the corners at its ends, since a mark may be drawn over it."""
    pitch, first = drawing.pitch, drawing.width
    width = ceil((max(len(line.rstrip()) for line in lines) - 1) / pitch)
    lines = [line.ljust((width + 1) * pitch) for line in lines]
    for row in range(len(lines) // 2):
        top, middle, bottom = lines[2 * row : 2 * row + 3]
        for place in range(width):
            left, right, column = place * pitch, (place + 1) * pitch, first + place
            if number := _NUMBER.search(middle, left + 1, right):
                drawing.numbers[row, column] = int(number[0])
            if middle[left] != " " and top[left] in _DOWN and bottom[left] in _UP:
                drawing.lines.add(((row, column - 1), (row, column)))
            if top[left + 1] != " " and top[left] in _RIGHT and top[right] in _LEFT:
                drawing.lines.add(((row - 1, column), (row, column)))
    drawing.width += max(0, width)


def _candidate(drawing: _Drawing, stated: ReadOptions) -> Candidate:
    numbers = drawing.numbers
    grid = tuple(
        tuple(numbers.get((row, column)) for column in range(drawing.width))
        for row in range(drawing.height)
    )
    candidate = of_grid(drawing.line, grid, stated)
    if not isinstance(candidate.found, Entry) or candidate.cells != grid:
        return candidate
    slots = {
        cell: [slot_between(cell, other) for other in neighbours(cell) if other in numbers]
        for cell in numbers
    }
    opens = {cell: [one for one in slots[cell] if one not in drawing.lines] for cell in slots}
    placed = {slot for cell in opens for slot in opens[cell] if opens[slot[0]] == opens[slot[1]]}
    free = numbers.keys() - {cell for slot in placed for cell in slot}
    walls = [slot for slot in drawing.lines if free.issuperset(slot)]
    puzzle = Puzzle(grid, candidate.found.puzzle.tiles, placed=placed, walls=walls)
    return candidate._replace(found=Entry(puzzle))
