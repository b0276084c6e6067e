"""How to play, and the lessons that open a section. Each shows steps that the engine finds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from dominosa import squares
from dominosa.books.prose import (
    BODY_TEXT,
    PICTURE_GAP,
    body_text,
    chapter_heading,
    flow,
    illustrated,
)
from dominosa.core.cells import Cell, Slot, parse_slots, slot_between
from dominosa.core.deadline import Deadline
from dominosa.core.phrases import Phrase
from dominosa.core.position import Progress, parse_pins
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import has_copies, tile_name
from dominosa.core.verdicts import Level
from dominosa.grids.hints import solving_steps
from dominosa.grids.lessons import free_cells, grid_lessons, marks_of, slots_at
from dominosa.kinds import Entry
from dominosa.kinds.reasoning import Step
from dominosa.render import checklists
from dominosa.render.boards import Marks, draw_diagram
from dominosa.render.dominoes import smallest_cell
from dominosa.render.items import DrawnBoard, Genre, Item, numbers_of
from dominosa.render.lessons import Lesson, key_to_marks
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
            marks = marks_of(puzzle, board, step)
        yield _example_picture(board, style, marks), words("step", number=number), text
    answer = tuple(slot for step in steps for slot in step.placed)
    solved = _example_picture(DrawnBoard(numbers, answer, finished=True), style)
    yield solved, words("end_title"), words("end")


def _example_picture(board: DrawnBoard, style: Style, marks: Marks | None = None) -> Drawing:
    cell = max(_EXAMPLE_CELL, smallest_cell(board.highest, style))
    return draw_diagram(board, marks or Marks(), cell, style)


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
    key = style.paragraph(key_to_marks(lessons, words), width, 9.5, ink=DARK)
    for index, (title, text, board, marks) in enumerate(lessons):
        least = max(_LEAST_LESSON_CELL, 1.1 * smallest_cell(board.highest, style))
        cell = max(least, min(_LESSON_WIDTH, 0.42 * width) / board.columns)
        diagram = draw_diagram(board, marks, cell, style)
        block = illustrated(diagram, words.tell(title), words.tell(text), width, style)
        yield space(_LESSON_GAP)
        yield block if index else stack([key, block], 12)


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
    return Entry(replace(puzzle, progress=Progress(written, placed, walls))).item().board, step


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
    free = free_cells(board, supposed)
    return tuple(cell for cell in sorted(free) if not {*slots_at(cell, free)} - {*board.walls})
