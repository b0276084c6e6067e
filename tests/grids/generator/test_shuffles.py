from collections import Counter
from itertools import chain, permutations, product
from statistics import mean, stdev

import numpy as np
import pytest

from dominosa import GaveUpError, check, count, generate_batch
from dominosa.core.deadline import Deadline
from dominosa.grids.generator.design import make_design
from dominosa.grids.generator.shuffles import Shuffler
from tests.marks import slow_if_interpreted
from tests.oracle import brute_force

RING = ["######", "##..##", "##..##", "######"]


def tilings_of(shape, draws):
    cells = "".join(shape).count("#")
    shuffler = Shuffler(make_design(None, [(0, 0)] * (cells // 2), shape, False), Deadline())
    return [shuffler.make(1, index) for index in range(draws)]


@pytest.mark.parametrize(
    "shape",
    [["#" * width] * height for height, width in [(1, 4), (2, 5), (3, 4), (4, 3), (4, 4), (5, 4)]]
    + [
        [".####.", "######", "######", ".####."],
        RING,
        ["####", "#..#", "#..#", "####"],
        ["######", "#.##.#", "######", "######"],
        ["..##..", ".####.", "######", "######", ".####.", "..##.."],
        ["##.###", "##.###", "...##."],
    ],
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
    shuffler = Shuffler(make_design(2, None, None, False), Deadline())
    made = [shuffler.make(1, index) for index in range(2_400)]
    tally = Counter(tuple(map(one.puzzle.number_at, one.solution[0])) for one in made)
    assert len(tally) == 9
    for (one, other), times in tally.items():
        assert times == pytest.approx(400 if one == other else 200, abs=60)


@pytest.mark.parametrize("asked", [{"order": 41}, {"order": 8, "tall": True}, {"order": 0}])
def test_a_shuffle_is_solved_by_its_solution(asked):
    [made] = generate_batch(1, level=None, seed=1, **asked)
    assert check(made.puzzle, made.solution) == []


def odds_of_slots(shape):
    """Exactly, from the inverse of Kasteleyn's matrix. Each hole has an even number of cells."""
    cells = [(r, c) for r, row in enumerate(shape) for c, mark in enumerate(row) if mark == "#"]
    dark = {cell: at for at, cell in enumerate(one for one in cells if sum(one) % 2)}
    light = {cell: at for at, cell in enumerate(one for one in cells if not sum(one) % 2)}
    matrix = np.zeros((len(dark), len(light)), complex)
    pairs = []
    for r, c in dark:
        for other in light.keys() & {(r, c - 1), (r, c + 1), (r - 1, c), (r + 1, c)}:
            matrix[dark[r, c], light[other]] = 1 if other[0] == r else 1j
            pairs.append(((r, c), other))
    inverse = np.linalg.inv(matrix)
    return {tuple(sorted(pair)): abs(inverse[light[pair[1]], dark[pair[0]]]) for pair in pairs}


@slow_if_interpreted
@pytest.mark.parametrize(
    "shape",
    [
        ["#" * 20] * 3 + ["###" + "." * 14 + "###"] * 14 + ["#" * 20] * 3,
        ["#" * 24] * 6 + ["#" * 8 + "." * 10 + "#" * 6] * 6 + ["#" * 24] * 8,
        [("##" * half).center(24, ".") for half in [*range(1, 13), *range(12, 0, -1)]],
    ],
    ids=["frame", "hole", "diamond"],
)
def test_each_slot_of_a_large_shape_is_used_as_often_as_over_all_tilings(shape):
    draws, odds = 200, odds_of_slots(shape)
    tally = Counter(slot for made in tilings_of(shape, draws) for slot in made.solution)
    squared_errors = [
        (tally[slot] - draws * p) ** 2 / (draws * p * (1 - p))
        for slot, p in odds.items()
        if 0.03 < p < 0.97
    ]
    assert mean(squared_errors) < 1.25 and max(squared_errors) < 25
    assert not any(tally[slot] for slot, p in odds.items() if p < 1e-6)


def test_shuffles_are_independent_so_the_share_of_unique_ones_is_the_true_one():
    """Dealing the six tiles of order 2 onto each of the 11 tilings in each way gives the truth."""
    tiles = [(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 2)]
    turned = [{tile, tile[::-1]} for tile in tiles]
    grids = Counter(
        tuple(number for _, number in sorted(zip(chain(*tiling), chain(*dealt), strict=True)))
        for tiling in brute_force(tilings_of(["####"] * 3, 1)[0].puzzle)
        for halves in product(*turned)
        for dealt in permutations(halves)
    )
    truth = list(grids.values()).count(1) / grids.total()
    assert truth == pytest.approx(0.076, abs=0.001)
    drawn = [made.puzzle for made in generate_batch(3_000, order=2, level=None, seed=1)]
    assert mean(count(puzzle) == 1 for puzzle in drawn) == pytest.approx(truth, abs=0.016)


def test_shuffles_repeat_but_keep_out_what_is_excluded():
    made = [one.puzzle for one in generate_batch(50, order=1, level=None, seed=1)]
    others = generate_batch(20, order=1, level=None, seed=1, exclude=made[0])
    assert made[0] not in [one.puzzle for one in others]
    with pytest.raises(GaveUpError, match="found only 0"):
        next(generate_batch(1, order=1, level=None, seed=2, exclude=made))
