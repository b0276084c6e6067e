from dataclasses import replace

import pytest

from dominosa import Grade, InputError, Level, Puzzle, Verdict, generate_batch, grade
from dominosa.grids.grade import add_givens
from tests.oracle import blanks


def test_a_position_is_graded_by_what_is_left():
    [made] = generate_batch(1, level="hard", seed=1, verify=False)
    nearly_done = replace(made.puzzle, placed=made.solution[1:])
    assert grade(nearly_done).level is Level.HARD
    assert grade(nearly_done, from_position=True).level is Level.EASY
    spoilt = replace(made.puzzle, walls=made.solution[:1])
    assert grade(spoilt, from_position=True) == Grade(Verdict.NONE)


def test_givens_come_from_the_answer_and_mostly_keep_the_level():
    levels = []
    for made in generate_batch(12, level="hard", seed=1, verify=False):
        given = add_givens(made.puzzle, 3)
        assert len(given.placed) == 3 and set(given.placed) <= set(made.solution)
        assert given == add_givens(made.puzzle, 3)
        levels.append(grade(given, from_position=True).level)
    assert levels.count(Level.HARD) >= 10


def test_givens_for_grids_that_are_not_unique():
    assert grade(add_givens(blanks(2, 2), 1), from_position=True).verdict is Verdict.UNIQUE
    assert add_givens(Puzzle([[0, 1, 0], [1, 0, 1]]), 1).placed == ()
    with pytest.raises(InputError, match="give at most 1"):
        add_givens(blanks(2, 2), 2)
