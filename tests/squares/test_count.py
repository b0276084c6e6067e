from random import Random

import pytest

from dominosa.core.errors import InputError, LimitError
from dominosa.squares import Conditions, Counts, Figure, count, invent, lay_out
from dominosa.squares.named import NAMED
from tests.marks import slow_if_interpreted
from tests.squares import oracle

both_solvers = pytest.mark.parametrize("solver", ["cpsat", "native"])


def random_conditions(figure, rng):
    """Mostly true of one layout, so that the count is seldom 0."""
    layout = lay_out(figure, seed=rng.randrange(1000))
    pins = {(r, c): layout.grid[r][c] for r, c in rng.sample(figure.cells, rng.randrange(4))}
    if rng.random() < 0.2:
        pins[rng.choice(figure.cells)] = rng.randint(0, figure.order)
    on_rim = {layout.grid[r][c] for r, c in oracle.rim(figure.outline)}
    inner = sorted(set(layout.numbers) - on_rim)
    laid = rng.sample(layout.dominoes, rng.randrange(2))
    return Conditions(pins, off_rim=rng.sample(inner, rng.randint(0, len(inner))), dominoes=laid)


@both_solvers
def test_a_wall_keeps_what_a_domino_would_not(solver):
    slot, turned = ((2, 3), (3, 3)), ((4, 4), (5, 4))
    laid = count("classic", Conditions(dominoes=[slot]), solver=solver).arrangements
    walled = count(walls=[slot], solver=solver)
    assert 0 < laid == 685_440 - walled.arrangements
    assert (walled.solutions, walled.distinct) == (walled.arrangements, None)
    both = count(walls=[slot, turned], solver=solver)
    assert 0 < 2 * both.solutions == both.arrangements
    with pytest.raises(InputError, match="outside the figure"):
        count(walls=[((2, 0), (2, 1))])


@both_solvers
def test_the_classic_figure(solver):
    assert count(solver=solver) == Counts(342_720, 685_440, 372_960, 34, exact=True)


@both_solvers
@pytest.mark.parametrize(
    ("rows", "conditions", "arrangements"),
    [
        ([4, 3, 3, 4], Conditions({(0, 7): 6}), 97_920),
        ([4, 3, 3, 4], Conditions(off_rim=[0]), 40_320),
        ([5, 4, 5], Conditions(), 524_160),
        ([3, 4, 4, 3], Conditions(), 0),
        ([7, 7], Conditions(), 0),
        ([1, 2], Conditions(), 6),
    ],
)
def test_known_counts(rows, conditions, arrangements, solver):
    counts = count(Figure.from_rows(rows), conditions, solver=solver)
    assert (counts.arrangements, counts.exact) == (arrangements, True)
    assert (counts.distinct is None) == bool(conditions)


@pytest.mark.parametrize(
    ("conditions", "turns"),
    [
        (Conditions(off_rim=[0]), 2),
        (Conditions({(0, 7): 6}), 1),
        (Conditions({(2, 3): 6, (5, 4): 6}), 2),
        (Conditions({(0, 7): 6, (7, 0): 5}), 1),
        (Conditions({(0, 2): 6, (6, 2): 6}), 1),
        (Conditions(dominoes=[((0, 1), (0, 2))]), 1),
        (Conditions(dominoes=[((0, 1), (0, 2)), ((7, 5), (7, 6))]), 2),
    ],
)
def test_only_turns_that_keep_the_conditions_count_once(conditions, turns):
    counts = count("classic", conditions, solver="native")
    assert counts.solutions * turns == counts.arrangements > 0


@both_solvers
@pytest.mark.parametrize(
    "conditions",
    [
        Conditions([((0, 0), 1), ((1, 1), 2)]),
        Conditions({(0, 0): 1, (0, 7): 1, (7, 0): 1}),
        Conditions({(0, 0): 0}, off_rim=[0]),
        Conditions(off_rim=[0, 1]),
        Conditions(off_rim=range(7)),
        Conditions(dominoes=[((0, 1), (0, 2)), ((0, 2), (0, 3))]),
    ],
)
def test_contradictions_count_zero(conditions, solver):
    assert count("classic", conditions, solver=solver) == Counts(0, 0, 0, None, exact=True)


@pytest.mark.parametrize(("outline", "order"), [(oracle.TINY, 2), (oracle.TWIST, 6)])
def test_both_solvers_agree_with_laying_every_tile(outline, order):
    figure, rng = Figure(outline), Random(1)
    for conditions in [Conditions(), *(random_conditions(figure, rng) for _ in range(15))]:
        found = oracle.meeting(
            outline, order, conditions.pins, conditions.off_rim, conditions.dominoes
        )
        expected = len(found), len({numbers for numbers, _ in found})
        for solver in ("cpsat", "native"):
            counts = count(figure, conditions, solver=solver)
            assert (counts.arrangements, counts.patterns) == expected, conditions


def test_the_solvers_agree_on_many_figures_and_conditions():
    rng = Random(2)
    figures = [NAMED["bobbin"], *invent(2, seed=1), *invent(7, seed=1, symmetry="mirror")]
    cases = [(figure, Conditions()) for figure in figures]
    cases += [(figure, random_conditions(figure, rng)) for figure in figures for _ in range(3)]
    cases += [(Figure.from_rows(rows), Conditions()) for rows in ([4, 5, 5], [2, 3, 4, 5], [14])]
    counted = [count(*case, solver="native") for case in cases]
    assert counted == [count(*case, solver="cpsat") for case in cases]
    assert sum(counts.arrangements > 0 for counts in counted) >= 30


@slow_if_interpreted
def test_double_ten_figures_count_as_the_last_release_did():
    assert [count(figure).distinct for figure in invent(2, seed=1, order=10)] == [3_984, 8_428]
    _, mirrored = invent(2, seed=1, order=10, symmetry="mirror")
    assert count(mirrored) == Counts(*[637_072_128_000] * 3, 7_980, exact=True)


@pytest.mark.parametrize("seed", range(2))
@slow_if_interpreted
def test_the_solvers_agree_on_a_pinned_double_ten_figure(seed):
    layout = lay_out("grand", seed=seed)
    pins = Random(seed).sample(list(zip(layout.figure.squares, layout.numbers, strict=True)), 21)
    counts = count("grand", Conditions(pins))
    assert counts == count("grand", Conditions(pins), solver="cpsat")
    assert counts.arrangements > 0


def test_several_numbers_off_the_rim_of_a_large_figure():
    layout = lay_out("grand", Conditions(off_rim=[3, 7]))
    outer = {(r, c): layout.grid[r][c] for r, c in oracle.rim(layout.figure.outline)}
    inner = dict(zip(layout.figure.squares, layout.numbers, strict=True))
    pins = outer | {cell: number for cell, number in inner.items() if number not in (3, 7)}
    conditions = Conditions(pins, off_rim=[3, 7], dominoes=layout.dominoes)
    oracle.assert_layout(layout, conditions)
    counts = count("grand", conditions, solver="native")
    assert counts == count("grand", conditions, solver="cpsat")
    assert counts.arrangements in range(2, 21, 2)  # 3 and 7 share six squares, either way round


@both_solvers
@pytest.mark.parametrize("seconds", [0, 0.2])
def test_an_unfinished_count_is_not_exact(solver, seconds):
    counts = count("grand", solver=solver, time_limit=seconds)
    assert not counts.exact
    assert (counts.distinct > 0) == (counts.arrangements > 0)


def test_the_native_search_refuses_what_it_cannot_hold():
    with pytest.raises(LimitError, match="use cpsat"):
        count(Figure.from_rows([10, 9] * 5), solver="native")


def test_an_unknown_solver_is_refused():
    with pytest.raises(InputError, match="choose auto, cpsat or native"):
        count(solver="magic")
