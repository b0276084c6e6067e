from collections import Counter
from statistics import mean, stdev

import pytest

from dominosa import check, generate_batch
from dominosa.grids.generator.design import make_design
from dominosa.grids.generator.shuffles import Shuffler
from tests.oracle import brute_force


def tilings_of(shape, count):
    cells = "".join(shape).count("#")
    shuffler = Shuffler(make_design(None, [(0, 0)] * (cells // 2), shape, False))
    return [shuffler.make(1, index) for index in range(count)]


@pytest.mark.parametrize(
    "shape",
    [["#" * width] * height for height, width in [(1, 4), (2, 5), (3, 4), (4, 3), (4, 4), (5, 4)]]
    + [[".####.", "######", "######", ".####."]],
)
def test_every_tiling_is_as_likely_as_any_other(shape):
    [first] = tilings_of(shape, 1)
    every = brute_force(first.puzzle)
    tally = Counter(frozenset(made.solution) for made in tilings_of(shape, 40 * len(every)))
    assert set(tally) == every
    chi_square, freedom = sum((times - 40) ** 2 / 40 for times in tally.values()), len(every) - 1
    assert chi_square <= freedom + 4 * (2 * freedom) ** 0.5


def test_the_usual_rectangle_has_the_exact_mean_of_parallel_pairs():
    """Over all 1,292,697 tilings of 7x8, a mean of 13.658 squares hold two dominoes."""

    def pairs(solution):
        slots = set(solution)
        moved = (((r + d - c, c + s - r), (s + d - c, d + s - r)) for (r, c), (s, d) in slots)
        return len(slots.intersection(moved))

    counts = [pairs(made.solution) for made in tilings_of(["#" * 8] * 7, 6_000)]
    assert abs(mean(counts) - 13.658) < 4 * stdev(counts) / len(counts) ** 0.5 < 0.15


def test_every_tile_comes_to_a_corner_either_way_round_equally_often():
    shuffler = Shuffler(make_design(2, None, None, False))
    made = [shuffler.make(1, index) for index in range(2_400)]
    tally = Counter(tuple(map(one.puzzle.number_at, one.solution[0])) for one in made)
    assert len(tally) == 9
    for (one, other), times in tally.items():
        assert times == pytest.approx(400 if one == other else 200, abs=60)


@pytest.mark.parametrize("asked", [{"order": 41}, {"order": 8, "tall": True}, {"order": 0}])
def test_a_shuffle_is_solved_by_its_solution(asked):
    [made] = generate_batch(1, level=None, seed=1, **asked)
    assert check(made.puzzle, made.solution) == []
