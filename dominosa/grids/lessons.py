"""A lesson for each technique: a small position, and the step that the engine finds in it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from dominosa.core.cells import Cell, Slot, neighbours, slot_between
from dominosa.core.deadline import Deadline
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import tile_name
from dominosa.core.verdicts import Level
from dominosa.grids.hints import hint
from dominosa.kinds.reasoning import Step, Technique
from dominosa.render.boards import Marks
from dominosa.render.items import DrawnBoard, puzzle_item
from dominosa.render.lessons import Lesson

# The rows and the dominoes laid. No easier technique helps in any of these positions.
_POSITIONS = {
    Technique.ONLY_PLACE: ("00013 22021 13312 12033", ""),
    Technique.ONLY_PARTNER: ("00021 30231 11230 32132", "r1c4-r2c4"),
    Technique.KNOWN_TILE: ("10213 30012 31102 23302", ""),
    Technique.HOMELESS_TILE: ("02322 02133 10323 10110", ""),
    Technique.FORCED_TWIN: ("11220 22233 30111 33000", ""),
    Technique.TWIN_PAIR: ("01232 12210 13010 33023", ""),
    Technique.EVEN_REGIONS: ("31102 02203 11013 33022", "r3c1-r3c2,r4c1-r4c2"),
    Technique.CLOSED_GROUP: ("01112 00002 23333 13221", ""),
    Technique.DOUBLE_GROUP: ("333031 244441 132141 023410 220020", ""),
    Technique.CHAIN_REPEAT: ("33210 01032 01032 13212", "r2c2-r3c2"),
    Technique.CHAIN_STARVES: ("32022 12101 00131 03332", "r3c1-r4c1"),
    Technique.CHAIN_EITHER_WAY: ("00211 31001 32233 21320", "r3c2-r3c3"),
    Technique.TRIAL: ("11220 02330 03311 22130", ""),
}
# These suppose a domino, and follow it to a contradiction.
_SUPPOSING = {
    Technique.FORCED_TWIN,
    Technique.TWIN_PAIR,
    Technique.EVEN_REGIONS,
    Technique.CHAIN_REPEAT,
    Technique.CHAIN_STARVES,
    Technique.TRIAL,
}


def grid_lessons(level: Level) -> list[Lesson]:
    """Those of the techniques that a level adds to the one before."""
    return [grid_lesson(technique) for technique in Technique if technique.level is level]


def grid_step(technique: Technique) -> tuple[Puzzle, Step]:
    rows, placed = _POSITIONS[technique]
    grid = [list(map(int, row)) for row in rows.split()]
    puzzle = Puzzle(grid, placed=placed or ())
    return puzzle, hint(puzzle, Deadline()).steps[0]


@cache
def grid_lesson(technique: Technique) -> Lesson:
    puzzle, step = grid_step(technique)
    tiles = [tile_name(tile) for tile in step.tiles] or [""]
    text = Phrase(
        f"lesson.{technique}",
        tile=tiles[0],
        tiles=Listing(tuple(tiles)),
        number=puzzle.number_at(step.cells[0]),
        forced=Listing(tuple(tile_name(inner.tiles[0]) for inner in step.steps)),
    )
    board = replace(puzzle_item(puzzle).board, unshaded=puzzle.placed)
    return Lesson(Phrase(f"lesson_title.{technique}"), text, board, marks_of(puzzle, board, step))


def marks_of(puzzle: Puzzle, board: DrawnBoard, step: Step) -> Marks:
    if step.technique not in _SUPPOSING:
        places = {slot for cell in step.cells for slot in slots_at(cell, free_cells(board))}
        homes = [slot for slot in places - {*step.struck} if (puzzle.tile_at(slot),) == step.tiles]
        return Marks(step.cells, (), tuple(sorted(homes)), step.struck)
    # The cell that ends up without a tile, or without a partner.
    victim = {Technique.CHAIN_STARVES: step.cells[:1], Technique.TRIAL: step.cells[-1:]}
    ringed = victim.get(Technique(step.technique), ())
    shaded = tuple(cell for cell in step.cells if cell not in (*step.struck[0], *ringed))
    supposed = (*step.struck, *(slot for inner in step.steps for slot in inner.placed))
    for cell in () if step.technique is Technique.EVEN_REGIONS else shaded:
        supposed += tuple(slots_at(cell, free_cells(board, supposed)))
    return Marks(shaded, ringed, supposed, step.struck)


def free_cells(board: DrawnBoard, supposed: Iterable[Slot] = ()) -> set[Cell]:
    return set(board.numbers).difference(*board.dominoes, *supposed)


def slots_at(cell: Cell, free: set[Cell]) -> Iterator[Slot]:
    for other in sorted(neighbours(cell)):
        if {cell, other} <= free:
            yield slot_between(cell, other)
