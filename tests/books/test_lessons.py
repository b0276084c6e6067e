"""Each lesson's words speak of its diagram, so what the engine finds there is pinned."""

import pytest

from dominosa.books import lessons
from dominosa.books.lessons import Syllabus
from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Level
from dominosa.grids.lessons import grid_lessons, grid_step
from dominosa.grids.solve import solve
from dominosa.kinds.reasoning import Technique
from dominosa.render.items import DrawnBoard, Genre, Item


def shape_of(lesson):
    """How many cells are shaded and ringed, slots dashed and crossed, and squares asked about."""
    return "".join(str(len(marks)) for marks in lesson.marks)


@pytest.mark.parametrize("technique", Technique)
def test_a_lesson_shows_its_technique_and_is_sound(technique):
    puzzle, step = grid_step(technique)
    solution = set(solve(puzzle, "native").solution)
    assert step.technique is technique
    assert solution >= {*puzzle.placed, *step.placed} and solution.isdisjoint(step.struck)


def test_the_marks_are_those_that_the_words_name():
    def shapes(lessons_of):
        return " ".join(shape_of(lesson) for level in Level for lesson in lessons_of(level))

    assert (
        shapes(grid_lessons)
        == "20100 10100 10210 30210 10310 20310 30110 20010 30010 50410 11210 30210 01310"
    )
    assert shapes(lessons.figure_lessons) == "10020 20010 20040 00001 10010 20001 00001 00101 01410"


def test_each_level_is_taught_once_with_those_below_it():
    def taught(level, tiles="0..6", genre=Genre.PUZZLE):
        item = Item(DrawnBoard({(0, 0): 0}), TileSet.parse(tiles), genre=genre, level=level)
        return [lesson.title.key.partition(".")[2] for lesson in syllabus.lessons_for([item])]

    syllabus = Syllabus()
    assert not taught(Level.HARD, "0..6 x2") and not taught(Level.HARD, "0..6 partial")
    assert taught(Level.MEDIUM) == [one for one in Technique if one.level.rank <= 1]
    assert taught(Level.EASY) == []
    assert taught(Level.HARD) == ["closed-group"]
    assert taught(None, genre=Genre.CHALLENGE)[0] == "corner-double"
