"""The lessons that open a section: the techniques that its puzzles are the first to need."""

from collections.abc import Iterator, Sequence

from dominosa.books.figure_lessons import figure_lessons
from dominosa.books.lessons import Lesson, grid_lessons
from dominosa.books.prose import illustrated
from dominosa.core.verdicts import Level
from dominosa.render.boards import draw_diagram
from dominosa.render.dominoes import smallest_cell
from dominosa.render.items import Genre, Item
from dominosa.render.shapes import DARK, Drawing, space, stack
from dominosa.render.style import Style

_DIAGRAM_WIDTH = 140.0
_LEAST_CELL = 20.0
_GAP = 20.0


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
        least = max(_LEAST_CELL, 1.1 * smallest_cell(board.highest, style))
        cell = max(least, min(_DIAGRAM_WIDTH, 0.42 * width) / board.columns)
        diagram = draw_diagram(board, marks, cell, style)
        block = illustrated(diagram, words.tell(title), words.tell(text), width, style)
        yield space(_GAP)
        yield block if index else stack([_key(lessons, width, style), block], 12)


def _key(lessons: Sequence[Lesson], width: float, style: Style) -> Drawing:
    """What the marks mean, where the lessons rule anything out."""
    ruling_out = [lesson.marks for lesson in lessons if lesson.marks.crossed]
    keys = ["lesson.crossed"] * bool(ruling_out)
    keys += ["lesson.dashed"] * any(marks.dashed for marks in ruling_out)
    return style.paragraph(" ".join(map(style.language.say, keys)), width, 9.5, ink=DARK)
