from itertools import islice
from random import Random

import pytest

from dominosa.core.deadline import Deadline
from dominosa.squares import Conditions, lay_out
from dominosa.squares.puzzles import free_numbers
from dominosa.squares.rivals import Rivals
from dominosa.squares.solvers import native


@pytest.mark.parametrize(("figure", "fewest", "most"), [("classic", 8, 14), ("grand", 24, 33)])
def test_rivals_exist_just_where_a_search_finds_two_layouts(figure, fewest, most):
    answer = lay_out(figure, seed=2)
    rivals = Rivals(answer, Deadline())
    pins = list(zip(answer.figure.squares, answer.numbers, strict=True))
    rng = Random(1)
    outcomes = set()
    for _ in range(12):
        dominoes = rng.sample(answer.dominoes, rng.choice([0, len(answer.dominoes) * 3 // 4]))
        clues = Conditions(rng.sample(pins, rng.randint(fewest, most)), dominoes=dominoes)
        if len(free_numbers(answer.figure, clues)) > 1:
            continue
        found = list(islice(native.layouts(answer.figure, clues, Deadline()), 2))
        assert rivals.exist(clues) == rivals.exist_by_cpsat(clues) == (len(found) == 2)
        outcomes.add(len(found))
    assert outcomes == {1, 2}
