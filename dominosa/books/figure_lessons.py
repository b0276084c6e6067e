"""Lessons on square figures: each is a moment in the engine's solve of a clue puzzle."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from dominosa.books.lessons import Lesson, free_cells, slots_at
from dominosa.core.cells import Cell, Slot, parse_slots, slot_between
from dominosa.core.phrases import Phrase
from dominosa.core.position import Position, parse_pins
from dominosa.core.tiles import tile_name
from dominosa.core.verdicts import Level
from dominosa.kinds import Entry
from dominosa.kinds.reasoning import Step
from dominosa.render.boards import Marks
from dominosa.render.items import DrawnBoard
from dominosa.squares import CluePuzzle, Conditions, Rule, explain
from dominosa.squares.named import as_figure

_EASY = "r1c1=2 r3c2=4 r3c4=1 r3c6=4 r5c2=0 r5c4=2 r5c6=5 r7c7=6", "r3c5-r4c5"
# The clues of a puzzle on the classic figure whose first use of the rule is a clear one.
CLUES = {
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


def figure_lessons(level: Level) -> list[Lesson]:
    return [_lesson(rule) for rule in CLUES if rule.level is level]


def worked_step(rule: Rule) -> tuple[DrawnBoard, Step]:
    """A use of the rule, and the board just before it, with the walls that it needs."""
    puzzle, steps = _solve(*CLUES[rule])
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
    return (puzzle := CluePuzzle(as_figure("classic"), clues)), explain(puzzle)


@cache
def _lesson(rule: Rule) -> Lesson:
    board, step = worked_step(rule)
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
