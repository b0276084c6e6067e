"""The worked example of a sheet: a tiny puzzle of the same kind, solved in three pictures.

Puzzles that were made to practise a technique have its lesson instead.
"""

from dataclasses import replace

from dominosa.core.cells import parse_slots
from dominosa.core.tiles import TileSet, has_copies
from dominosa.render import checklists
from dominosa.render.boards import draw_board, draw_diagram
from dominosa.render.dominoes import smallest_cell
from dominosa.render.items import DrawnBoard, Genre, Item, numbers_of
from dominosa.render.lessons import Lesson, key_to_marks
from dominosa.render.pagination import STROKE_ROOM
from dominosa.render.shapes import CENTRE, DARK, Drawing, Size, padded, side_by_side, stack
from dominosa.render.style import Style

_GAP = 10.0
_NARROWEST_WORDS = 7  # times the size of their text

# The rows, the tiles, and the answer, which starts with 1-1.
_PLAIN = "112 221", "1..2", "r1c1-r1c2,r2c1-r2c2,r1c3-r2c3"
_COPIES = "122 133", "1-1 2-3 2-3", "r1c1-r2c1,r1c2-r2c2,r1c3-r2c3"
_PARTIAL = "112 322", "1-1 1-2 2-2 2-3", "r1c1-r1c2,r2c1-r2c2,r1c3-r2c3"
_FIGURE = (
    ".11. .11. 2233 2233",
    "1..3",
    ("r1c2-r1c3,r2c2-r3c2,r2c3-r3c3,r3c1-r4c1,r4c2-r4c3,r3c4-r4c4"),
)


def worked_example(like: Item, width: float, size: float, style: Style) -> Drawing:
    """Side by side where the width allows. `size` is that of the words."""
    if like.lesson and like.uses_each_tile_once:  # which the lessons take for granted
        return _taught(like.lesson, width, size, style)
    tiles, steps = _steps(like)
    cell = max(2 * size, smallest_cell(tiles.order, style))
    tile = checklists.tile_size(tiles, cell, style)
    listed = list(checklists.within(tiles, tile, Size(0, 0), style))[-1]
    pictures = [
        side_by_side(
            [
                padded(draw_board(board, cell, style), 1),
                checklists.draw_checklist(listed, tuple(board.laid_tiles()), style),
            ],
            _GAP / 2,
            CENTRE,
        )
        for board in steps.values()
    ]
    third = (width - 2 * _GAP) / 3
    is_row = third >= max(pictures[0].width, _NARROWEST_WORDS * style.size(size))
    room = third if is_row else width
    beside = room - pictures[0].width - _GAP
    is_beside = beside >= _NARROWEST_WORDS * style.size(size)
    frames = []
    for key, picture in zip(steps, pictures, strict=True):
        text = style.language.say(f"example.{key}", tile="1-1")
        parts = picture, style.paragraph(text, beside if is_beside else room, size)
        frames.append(side_by_side(parts, _GAP, CENTRE) if is_beside else stack(parts, 3))
    heading = style.paragraph(style.language.say("example.title"), width, size, bold=True)
    return stack([heading, (side_by_side if is_row else stack)(frames, _GAP)], 3)


def _taught(lesson: Lesson, width: float, size: float, style: Style) -> Drawing:
    language = style.language
    cell = max(2 * size, 1.1 * smallest_cell(lesson.board.highest, style))
    picture = padded(draw_diagram(lesson.board, lesson.marks, cell, style), STROKE_ROOM)
    beside = width - picture.width - _GAP
    is_beside = beside >= 2 * _NARROWEST_WORDS * style.size(size)
    room = beside if is_beside else width
    heading = style.paragraph(language.tell(lesson.title), room, size, bold=True)
    text = style.paragraph(language.tell(lesson.text), room, size)
    key = style.paragraph(key_to_marks([lesson], language), room, size, ink=DARK)
    if is_beside:
        return side_by_side([picture, stack([heading, text, key], 3)], _GAP, CENTRE)
    return stack([heading, picture, text, key], 3)


def _steps(like: Item) -> tuple[TileSet, dict[str, DrawnBoard]]:
    """The example's tiles, and each picture under the key of its words."""
    is_grid, is_partial = like.genre is Genre.PUZZLE, like.tiles and like.tiles.partial
    repeats = like.tiles and has_copies(like.tiles)
    of_grid = _PARTIAL if is_partial else _COPIES if repeats else _PLAIN
    rows, tiles, answer = of_grid if is_grid else _FIGURE
    grid = tuple(tuple(None if at == "." else int(at) for at in row) for row in rows.split())
    numbers = numbers_of(grid)
    dominoes = tuple(parse_slots(answer))
    board = DrawnBoard(numbers, squares=() if is_grid else ((0, 1), (2, 0), (2, 2)))
    if is_grid:
        first = {"look_partial" if is_partial else "look": board}
    else:
        given = {at: None if number == 3 else number for at, number in numbers.items()}
        first = {"fill": replace(board, numbers=given)}
    return TileSet.parse(tiles), first | {
        "draw": replace(board, dominoes=dominoes[:1]),
        "finish": DrawnBoard(numbers, dominoes, finished=True),
    }
