"""How to play, with an example that the deduction engine works through."""

from collections.abc import Iterator, Sequence

from dominosa.books.prose import (
    BODY_TEXT,
    PICTURE_GAP,
    body_text,
    chapter_heading,
    flow,
    illustrated,
)
from dominosa.core.cells import Slot
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import tile_name
from dominosa.grids.hints import explain
from dominosa.kinds.reasoning import Step
from dominosa.render import checklists
from dominosa.render.boards import Marks, draw_diagram
from dominosa.render.dominoes import smallest_cell
from dominosa.render.items import DrawnBoard, numbers_of
from dominosa.render.pagination import STROKE_ROOM
from dominosa.render.shapes import CENTRE, Drawing, Size, padded, side_by_side, space, stack
from dominosa.render.style import Style

# An easy puzzle whose first steps need both of the techniques that the language files word.
EXAMPLE = Puzzle([[2, 1, 3, 2, 2], [2, 3, 0, 0, 0], [3, 1, 1, 0, 0], [1, 3, 3, 2, 1]])

_STEPS_SHOWN = 4
_CELL = 24.0
_GAP = 16.0


def how_to_play(rules: Phrase, area: Size, style: Style, scarce: bool) -> list[Drawing]:
    """Where pages are `scarce`, the words stay beside their pictures, however narrow."""
    say, width = style.language.say, area.width
    steps = explain(EXAMPLE)
    blocks = [
        chapter_heading(say("book.how_to_play"), width, style),
        *body_text(f"{style.language.tell(rules)}\n\n{say('example.advice')}", width, style),
        space(4),
        _opening(width, style),
    ]
    for board, title, text in _steps(steps, style):
        picture = _picture(board, style)
        blocks += [space(_GAP), illustrated(picture, title, text, width, style, scarce)]
    blocks += [space(_GAP), *body_text(say("example.harder"), width, style)]
    return flow(blocks, area)


def _opening(width: float, style: Style) -> Drawing:
    say = style.language.say
    board = padded(_picture(DrawnBoard(numbers_of(EXAMPLE.grid)), style), STROKE_ROOM)
    room = width - board.width - PICTURE_GAP
    tile = checklists.tile_size(EXAMPLE.tiles, 30, style)
    *_, listed = checklists.within_width(EXAMPLE.tiles, tile, room)
    tiles = checklists.draw_checklist(listed, (), style)
    beside = stack([style.paragraph(say("example.opening"), room, BODY_TEXT), tiles], 8)
    heading = style.paragraph(say("example.title"), width, 14, bold=True)
    return stack([heading, side_by_side([board, beside], PICTURE_GAP, CENTRE)], 8)


def _steps(steps: Sequence[Step], style: Style) -> Iterator[tuple[DrawnBoard, str, str]]:
    numbers = numbers_of(EXAMPLE.grid)
    laid: tuple[Slot, ...] = ()
    for number, step in enumerate(steps[:_STEPS_SHOWN], 1):
        board = DrawnBoard(numbers, (*laid, *step.placed), unshaded=laid)
        laid = board.dominoes
        yield board, style.language.say("example.step", number=number), _wording(step, style)
    solved = DrawnBoard(
        numbers, tuple(slot for step in steps for slot in step.placed), finished=True
    )
    yield solved, style.language.say("example.end_title"), style.language.say("example.end")


def _wording(step: Step, style: Style) -> str:
    row, column = cell = step.cells[0]
    return style.language.say(
        f"example.{step.technique}",
        tile=tile_name(EXAMPLE.tile_at(step.placed[0])),
        number=EXAMPLE.number_at(cell),
        row=row + 1,
        column=column + 1,
    )


def _picture(board: DrawnBoard, style: Style) -> Drawing:
    return draw_diagram(board, Marks(), max(_CELL, smallest_cell(board.highest, style)), style)
