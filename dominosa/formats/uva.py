"""Answers to problem 211 of the UVa Online Judge: maps in which a cell shows its tile's number."""

import re
from collections.abc import Iterable

from dominosa.core.cells import Solution
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError, LimitError
from dominosa.core.puzzle import Puzzle
from dominosa.formats.base import WriteContext, why_not_classic
from dominosa.formats.guess.segments import usual_size
from dominosa.kinds import Entry

MAX_MAP_CELLS = 1_000_000

_HEADING = re.compile(r"^Layout #[0-9]+:(?=([0-9\s]*+))", re.MULTILINE)
_MAPS = re.compile(
    r"^Maps resulting from layout #[0-9]+ are:[0-9\s]*+(?:There are.*)?", re.MULTILINE
)


def without_maps(text: str) -> str:
    """Only the layouts of an answer file, on the same lines."""
    return _HEADING.sub(_tile_set_note, _MAPS.sub(lambda maps: "\n" * maps[0].count("\n"), text))


def _tile_set_note(layout: re.Match[str]) -> str:
    """A layout is a full set, however far from one its numbers are."""
    size = usual_size(len(layout[1].split()))
    return f"tiles: {size[0] - 1}" if size else ""


def write(entry: Entry, context: WriteContext) -> str:
    """The grid and a map of each solution, under the headings that the judge asks for."""
    puzzle, (number, time_limit) = entry.puzzle, context
    if reason := why_not_classic(puzzle, may_be_tall=True):
        raise InputError(f"a UVa 211 answer cannot hold this puzzle: {reason}")
    width = max(4, len(str(len(puzzle.tiles))) + 1)
    maps = sorted(_map_of(puzzle, solution) for solution in _all_solutions(puzzle, time_limit))
    parts = [
        f"Layout #{number}:",
        _table(puzzle.grid, width),
        f"Maps resulting from layout #{number} are:",
        *(_table(tile_map, width) for tile_map in maps),
        f"There are {len(maps)} solution(s) for layout #{number}.",
    ]
    return "\n\n".join(parts) + "\n"


def _all_solutions(puzzle: Puzzle, time_limit: float | None) -> Iterable[Solution]:
    from dominosa.grids.count import count
    from dominosa.grids.solve import solutions

    deadline = Deadline(time_limit)
    total = count(puzzle, time_limit=time_limit)
    if total * puzzle.height * puzzle.width > MAX_MAP_CELLS:
        raise LimitError(
            f"the maps of its {total:,} solutions are past the limit of {MAX_MAP_CELLS:,} cells"
        )
    return solutions(puzzle, time_limit=deadline.remaining)


def _map_of(puzzle: Puzzle, solution: Solution) -> list[list[int]]:
    numbers = {tile: number for number, tile in enumerate(puzzle.tiles, 1)}
    shown = {cell: numbers[puzzle.tile_at(slot)] for slot in solution for cell in slot}
    return [[shown[row, column] for column in range(puzzle.width)] for row in range(puzzle.height)]


def _table(rows: Iterable[Iterable[int | None]], width: int) -> str:
    return "\n".join("".join(str(cell).rjust(width) for cell in row) for row in rows)
