"""A technique as it is taught in print: words beside a diagram."""

from collections.abc import Sequence
from typing import NamedTuple

from dominosa.core.phrases import Language, Phrase
from dominosa.render.boards import Marks
from dominosa.render.items import DrawnBoard


class Lesson(NamedTuple):
    title: Phrase
    text: Phrase
    board: DrawnBoard
    marks: Marks


def key_to_marks(lessons: Sequence[Lesson], language: Language) -> str:
    """What the marks mean, where the lessons rule anything out."""
    ruling_out = [lesson.marks for lesson in lessons if lesson.marks.crossed]
    keys = []
    if ruling_out:
        keys.append("lesson.crossed")
    if any(marks.dashed for marks in ruling_out):
        keys.append("lesson.dashed")
    return " ".join(map(language.say, keys))
