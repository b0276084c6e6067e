"""How to play, and the lessons that open a section. Each shows steps that the engine finds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from dominosa import squares
from dominosa.books.prose import (
    BODY_TEXT,
    PICTURE_GAP,
    body_text,
    chapter_heading,
    flow,
    illustrated,
)
from dominosa.core.cells import Cell, Slot, neighbours, parse_slots, slot_between
from dominosa.core.deadline import Deadline
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.position import Position, parse_pins
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import has_copies, tile_name
from dominosa.core.verdicts import Level
from dominosa.grids.hints import hint, solving_steps
from dominosa.kinds import Entry
from dominosa.kinds.reasoning import Step, Technique
from dominosa.render import checklists
from dominosa.render.boards import Marks, draw_diagram
from dominosa.render.dominoes import smallest_cell
from dominosa.render.items import DrawnBoard, Genre, Item, numbers_of, puzzle_item
from dominosa.render.pagination import STROKE_ROOM
from dominosa.render.shapes import CENTRE, DARK, Drawing, Size, padded, side_by_side, space, stack
from dominosa.render.style import Style
from dominosa.squares import CluePuzzle, Conditions, Rule
from dominosa.squares.named import as_figure

_EXAMPLE_STEPS = 4
_EXAMPLE_CELL = 24.0
_EXAMPLE_GAP = 16.0
_LESSON_WIDTH = 140.0
_LEAST_LESSON_CELL = 20.0
_LESSON_GAP = 20.0

# An easy puzzle whose first steps need both of the techniques that the language files word.
EXAMPLE = Puzzle([[2, 1, 3, 2, 2], [2, 3, 0, 0, 0], [3, 1, 1, 0, 0], [1, 3, 3, 2, 1]])
# Those of the other kinds of set, in which a tile may be left over or be there twice.
EXAMPLES = {
    "puzzle": EXAMPLE,
    "partial": Puzzle([[3, 2, 0, 3], [1, 2, 0, 3], [2, 0, 3, 2], [0, 1, 1, 3]], "0..3 partial"),
    "copies": Puzzle([[1, 0, 1, 0], [0, 1, 1, 0], [0, 1, 0, 1]], "0..1 x2"),
}
# The phrases that would be untrue of those sets, and what is said instead.
_INSTEAD = {
    "partial": {"opening": "opening_partial", "harder": "harder_partial"},
    "copies": {"opening": "opening_copies", "only-partner": "last-neighbour"},
}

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

_EASY = "r1c1=2 r3c2=4 r3c4=1 r3c6=4 r5c2=0 r5c4=2 r5c6=5 r7c7=6", "r3c5-r4c5"
# The clues of a puzzle on the classic figure whose first use of the rule is a clear one.
_CLUES = {
    Rule.CORNER_DOUBLE: _EASY,
    Rule.TWIN_TILE: _EASY,
    Rule.USED_TILE: _EASY,
    Rule.LAST_NUMBER: _EASY,
    Rule.FORCED_TWIN: ("r1c3=2 r1c5=1 r3c6=5 r5c2=1 r5c4=0 r7c1=4 r7c7=6", "r3c4-r3c5"),
    Rule.DIFFERENT_NEIGHBOURS: (
        "r1c5=6 r3c2=0 r3c4=1 r3c6=2 r5c4=6 r5c6=4 r7c3=2 r7c5=3",
        "r7c4-r8c4",
    ),
    Rule.ONLY_SQUARES: ("r1c1=4 r3c2=5 r3c4=3 r3c6=4 r5c4=6 r5c6=0 r7c3=0 r7c7=1", "r6c4-r7c4"),
    Rule.ONLY_PLACE: ("r1c1=1 r1c3=0 r3c2=5 r3c4=4 r3c6=5 r5c2=2 r7c5=3", "r3c3-r4c3"),
    Rule.TRIAL: ("r1c7=5 r3c2=1 r3c4=4 r5c2=0 r5c6=6 r7c1=6 r7c3=2 r7c7=3", "r5c2-r5c3"),
}


def how_to_play(rules: Phrase, area: Size, style: Style, scarce: bool) -> list[Drawing]:
    """Where pages are `scarce`, the words stay beside their pictures, however narrow."""
    say, width = style.language.say, area.width
    kind = "partial" if "partial" in rules.key else "copies"
    kind = "puzzle" if rules.key == "rules.puzzle" else kind
    puzzle = EXAMPLES[kind]

    def words(key: str, **values: object) -> str:
        return say(f"example.{_INSTEAD.get(kind, {}).get(key, key)}", **values)

    blocks = [
        chapter_heading(say("book.how_to_play"), width, style),
        *body_text(f"{style.language.tell(rules)}\n\n{words('advice')}", width, style),
        space(4),
        _example(puzzle, words("opening"), width, style),
    ]
    for picture, title, text in _example_steps(puzzle, words, style):
        blocks += [space(_EXAMPLE_GAP), illustrated(picture, title, text, width, style, scarce)]
    blocks += [space(_EXAMPLE_GAP), *body_text(words("harder"), width, style)]
    return flow(blocks, area)


def _example(puzzle: Puzzle, opening: str, width: float, style: Style) -> Drawing:
    board = padded(_example_picture(DrawnBoard(numbers_of(puzzle.grid)), style), STROKE_ROOM)
    room = width - board.width - PICTURE_GAP
    tile = checklists.tile_size(puzzle.tiles, 30, style)
    listed = next(checklists.within(puzzle.tiles, tile, Size(room, board.height), style))
    tiles = checklists.draw_checklist(listed, (), style)
    beside = stack([style.paragraph(opening, room, BODY_TEXT), tiles], 8)
    heading = style.paragraph(style.language.say("example.title"), width, 14, bold=True)
    return stack([heading, side_by_side([board, beside], PICTURE_GAP, CENTRE)], 8)


def _example_steps(
    puzzle: Puzzle, words: Callable[..., str], style: Style
) -> Iterator[tuple[Drawing, str, str]]:
    numbers, steps = numbers_of(puzzle.grid), list(solving_steps(puzzle, Deadline()))
    laid: tuple[Slot, ...] = ()
    for number, step in enumerate(steps[:_EXAMPLE_STEPS], 1):
        board = DrawnBoard(numbers, (*laid, *step.placed), unshaded=laid)
        laid, (row, column) = board.dominoes, step.cells[0]
        tile = puzzle.tile_at(step.placed[0]) if step.placed else step.tiles[0]
        gaps = {"tile": tile_name(tile), "number": puzzle.number_at(step.cells[0])}
        if step.placed:
            is_one_of_two = number == 1 and has_copies(puzzle.tiles)
            key = "all-places" if is_one_of_two else step.technique
            text, marks = words(key, row=row + 1, column=column + 1, **gaps), Marks()
        else:
            text = style.language.say(f"lesson.{step.technique}", **gaps)
            marks = _marks(puzzle, board, step)
        yield _example_picture(board, style, marks), words("step", number=number), text
    answer = tuple(slot for step in steps for slot in step.placed)
    solved = _example_picture(DrawnBoard(numbers, answer, finished=True), style)
    yield solved, words("end_title"), words("end")


def _example_picture(board: DrawnBoard, style: Style, marks: Marks | None = None) -> Drawing:
    cell = max(_EXAMPLE_CELL, smallest_cell(board.highest, style))
    return draw_diagram(board, marks or Marks(), cell, style)


class Lesson(NamedTuple):
    title: Phrase
    text: Phrase
    board: DrawnBoard
    marks: Marks


class Syllabus:
    """Remembers what a book has taught so far."""

    def __init__(self) -> None:
        self._taught: set[object] = set()

    def lessons_for(self, items: Sequence[Item]) -> list[Lesson]:
        """The lessons assume that each tile is used once, so other sets get none."""
        needed = dict.fromkeys(
            (grid_lessons if item.genre is Genre.PUZZLE else figure_lessons, level)
            for item in items
            if item.uses_each_tile_once
            for level in list(Level)[: (item.level or Level.EASY).rank + 1]
        )
        new = [topic for topic in needed if topic not in self._taught]
        self._taught.update(new)
        return [lesson for lessons_of, level in new for lesson in lessons_of(level)]


def lesson_blocks(lessons: Sequence[Lesson], width: float, style: Style) -> Iterator[Drawing]:
    words = style.language
    for index, (title, text, board, marks) in enumerate(lessons):
        least = max(_LEAST_LESSON_CELL, 1.1 * smallest_cell(board.highest, style))
        cell = max(least, min(_LESSON_WIDTH, 0.42 * width) / board.columns)
        diagram = draw_diagram(board, marks, cell, style)
        block = illustrated(diagram, words.tell(title), words.tell(text), width, style)
        yield space(_LESSON_GAP)
        yield block if index else stack([_key(lessons, width, style), block], 12)


def _key(lessons: Sequence[Lesson], width: float, style: Style) -> Drawing:
    """What the marks mean, where the lessons rule anything out."""
    ruling_out = [lesson.marks for lesson in lessons if lesson.marks.crossed]
    keys = ["lesson.crossed"] * bool(ruling_out)
    keys += ["lesson.dashed"] * any(marks.dashed for marks in ruling_out)
    return style.paragraph(" ".join(map(style.language.say, keys)), width, 9.5, ink=DARK)


def grid_lessons(level: Level) -> list[Lesson]:
    """Those of the techniques that a level adds to the one before."""
    return [_grid_lesson(technique) for technique in Technique if technique.level is level]


def grid_step(technique: Technique) -> tuple[Puzzle, Step]:
    rows, placed = _POSITIONS[technique]
    grid = [list(map(int, row)) for row in rows.split()]
    puzzle = Puzzle(grid, placed=placed or ())
    return puzzle, hint(puzzle, Deadline()).steps[0]


@cache
def _grid_lesson(technique: Technique) -> Lesson:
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
    return Lesson(Phrase(f"lesson_title.{technique}"), text, board, _marks(puzzle, board, step))


def _marks(puzzle: Puzzle, board: DrawnBoard, step: Step) -> Marks:
    if step.technique not in _SUPPOSING:
        places = {slot for cell in step.cells for slot in _slots_at(cell, _free_cells(board))}
        homes = [slot for slot in places - {*step.struck} if (puzzle.tile_at(slot),) == step.tiles]
        return Marks(step.cells, (), tuple(sorted(homes)), step.struck)
    # The cell that ends up without a tile, or without a partner.
    victim = {Technique.CHAIN_STARVES: step.cells[:1], Technique.TRIAL: step.cells[-1:]}
    ringed = victim.get(Technique(step.technique), ())
    shaded = tuple(cell for cell in step.cells if cell not in (*step.struck[0], *ringed))
    supposed = (*step.struck, *(slot for inner in step.steps for slot in inner.placed))
    for cell in () if step.technique is Technique.EVEN_REGIONS else shaded:
        supposed += tuple(_slots_at(cell, _free_cells(board, supposed)))
    return Marks(shaded, ringed, supposed, step.struck)


def _free_cells(board: DrawnBoard, supposed: Iterable[Slot] = ()) -> set[Cell]:
    return set(board.numbers).difference(*board.dominoes, *supposed)


def _slots_at(cell: Cell, free: set[Cell]) -> Iterator[Slot]:
    for other in sorted(neighbours(cell)):
        if {cell, other} <= free:
            yield slot_between(cell, other)


def figure_lessons(level: Level) -> list[Lesson]:
    return [_figure_lesson(rule) for rule in _CLUES if rule.level is level]


def figure_step(rule: Rule) -> tuple[DrawnBoard, Step]:
    """A use of the rule, and the board just before it, with the walls that it needs."""
    puzzle, steps = _solve(*_CLUES[rule])
    uses = [(at, step) for at, step in enumerate(steps) if step.technique is rule]
    # The last number is plainest at the very end, where the dominoes would only be in the way.
    index, step = uses[-1 if rule is Rule.LAST_NUMBER else 0]
    written = [pin for earlier in steps[:index] for pin in earlier.written]
    placed = [slot for earlier in steps[:index] for slot in earlier.placed]
    placed = [] if rule is Rule.LAST_NUMBER else placed
    covered = {cell for slot in (*placed, *puzzle.clues.dominoes) for cell in slot}
    walls = [slot for slot in step.rests_on if covered.isdisjoint(slot)]
    return Entry(replace(puzzle, progress=Position(written, placed, walls))).item().board, step


@cache
def _solve(pins: str, dominoes: str) -> tuple[CluePuzzle, Sequence[Step]]:
    clues = Conditions(parse_pins(pins), dominoes=parse_slots(dominoes))
    return (puzzle := CluePuzzle(as_figure("classic"), clues)), squares.explain(puzzle)


@cache
def _figure_lesson(rule: Rule) -> Lesson:
    board, step = figure_step(rule)
    pins = step.written or step.barred
    text = Phrase(
        f"figure_lesson.{rule}",
        tile=" ".join(map(tile_name, step.tiles)),
        number=pins[0][1] if pins else "",
    )
    marks = Marks(crossed=step.struck, asked=tuple(corner for corner, _ in pins))
    if rule is Rule.TRIAL:
        supposed = (*step.struck, *(slot for inner in step.steps for slot in inner.placed))
        marks = marks._replace(dashed=supposed, ringed=_stranded(board, supposed))
    elif rule is Rule.ONLY_PLACE:
        place = slot_between(*step.cells[:2])
        marks = marks._replace(dashed=(place,))
        board = replace(board, dominoes=tuple(slot for slot in board.dominoes if slot != place))
    elif not step.written:  # all but the corner of the square that is barred
        marks = marks._replace(shaded=step.cells[: len(step.cells) - len(pins)])
    return Lesson(Phrase(f"figure_lesson_title.{rule}"), text, board, marks)


def _stranded(board: DrawnBoard, supposed: Sequence[Slot]) -> tuple[Cell, ...]:
    free = _free_cells(board, supposed)
    return tuple(cell for cell in sorted(free) if not {*_slots_at(cell, free)} - {*board.walls})
