"""The keys by which a saved section can be made anew, as for a next volume."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import mode

from dominosa.books.recipe import Section
from dominosa.core.cells import Grid
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.formats.shapes import read_shape
from dominosa.grids.generator.theme import is_shape_file
from dominosa.kinds import Entry
from dominosa.squares.generate import LEVELS
from dominosa.squares.puzzles import figure_in


def as_made(section: Section, entries: Sequence[Entry]) -> Section:
    """The section with the keys that make more puzzles like these, which name no file."""
    if section.files or not section.remembers:
        section = _like(section, entries)
    elif files := {name: read_shape(name) for name in section.shape if is_shape_file(name)}:
        shapes = [files.get(shape, shape) for shape in section.shape]
        drawn = [_outline(one.grid) if isinstance(one, Puzzle) else one for one in shapes]
        section = replace(section, shape=tuple(drawn))
        is_one_set = len({entry.puzzle.tiles for entry in entries}) == 1
        if is_one_set and any(isinstance(shape, Puzzle) for shape in shapes):
            section = replace(section, tiles=_tiles(entries))
    return replace(section, count=len(entries), files=(), remembers=True)


def renewed(section: Section) -> Section:
    return replace(section, saved=None, numbers=None, checksum=None)


def _like(section: Section, entries: Sequence[Entry]) -> Section:
    """What most of the puzzles have in common."""
    level = mode(entry.level for entry in entries)
    if section.kind != "dominosa":
        figures = {
            figure_in(entry.subject) for entry in entries if not isinstance(entry.subject, Puzzle)
        }
        figure = str(figures.pop()) if len(figures) == 1 else "new"
        return replace(section, figure=figure, level=level if level in LEVELS else None)
    outline = mode(_outline(entry.puzzle.grid) for entry in entries)
    alike = [entry for entry in entries if _outline(entry.puzzle.grid) == outline]
    givens = mode(len(entry.puzzle.placed) for entry in alike)
    section = replace(section, level=level, givens=givens)
    model = alike[0].puzzle
    is_rectangle = "." not in outline and model.width == model.height + 1
    if is_rectangle and model.tiles == TileSet.full(model.order):
        return replace(section, order=model.order, tiles=None)
    return replace(section, tiles=_tiles(alike), shape=(outline,))


def _tiles(entries: Sequence[Entry]) -> str:
    return str(entries[0].puzzle.tiles)


def _outline(grid: Grid) -> str:
    return "\n".join("".join("." if cell is None else "#" for cell in row) for row in grid)
