from dataclasses import replace
from itertools import islice

import pytest

from dominosa.core.deadline import Deadline
from dominosa.core.errors import NoSolutionError, TimeLimitError
from dominosa.core.verdicts import Verdict
from dominosa.kinds.sat import count_solutions
from dominosa.squares import (
    CluePuzzle,
    Conditions,
    Figure,
    build_model,
    check,
    distinct_layouts,
    lay_out,
    solve,
)
from dominosa.squares.named import NAMED
from tests.squares import oracle

both_solvers = pytest.mark.parametrize("solver", ["cpsat", "native"])


def disguises(layout):
    """The layout's images, with numbers and dominoes each named in order of first appearance."""
    domino_at = {cell: at for at, domino in enumerate(layout.dominoes) for cell in domino}
    rows = [
        [(number, domino_at.get((r, c))) for c, number in enumerate(numbers)]
        for r, numbers in enumerate(layout.grid)
    ]
    for image in oracle.images(rows):
        numbers, dominoes = {}, {}
        yield tuple(
            (numbers.setdefault(number, len(numbers)), dominoes.setdefault(at, len(dominoes)))
            for row in image
            for number, at in row
        )


def test_the_classic_figure_has_34_essentially_different_layouts():
    layouts = list(distinct_layouts(solver="native"))
    assert layouts == list(distinct_layouts(solver="cpsat"))
    assert len({min(disguises(layout)) for layout in layouts}) == len(layouts) == 34
    for layout in layouts:
        oracle.assert_layout(layout)


def test_a_layout_that_is_its_own_mirror_image_is_listed_once():
    layouts = list(distinct_layouts(Figure.from_rows([2, 2, 3, 2, 2, 3])))
    assert len({min(disguises(layout)) for layout in layouts}) == len(layouts) == 3
    assert len(list(distinct_layouts("tiny"))) == 1


def test_listing_under_conditions_keeps_the_images_that_they_tell_apart():
    conditions = Conditions({(0, 7): 6})
    layouts = list(distinct_layouts("classic", conditions))
    assert len(layouts) == 136
    for layout in layouts:
        oracle.assert_layout(layout, conditions)


def test_the_seed_picks_the_layout_whatever_the_solver():
    conditions = Conditions({(0, 7): 6}, off_rim=[0])
    layouts = [lay_out("classic", conditions, seed=seed) for seed in range(-2, 3)]
    assert len(set(layouts)) == 5
    assert lay_out("classic", conditions, seed=2, solver="cpsat") == layouts[-1]
    for layout in layouts:
        oracle.assert_layout(layout, conditions)


@both_solvers
def test_a_layout_of_the_double_ten_set(solver):
    conditions = Conditions({(0, 0): 10}, off_rim=[0])
    oracle.assert_layout(lay_out("grand", conditions, solver=solver), conditions)


def test_a_large_figure_that_the_native_search_cannot_settle_goes_to_cpsat():
    # The corner square has only two neighbours, so it holds 0-0 and cannot touch another 0.
    with pytest.raises(NoSolutionError):
        lay_out("grand", Conditions({(0, 0): 0, (0, 2): 0}), time_limit=60)


def test_the_layouts_of_a_large_figure_stream():
    layouts = list(islice(distinct_layouts("grand"), 20))
    assert len({min(disguises(layout)) for layout in layouts}) == 20


@both_solvers
@pytest.mark.parametrize(
    ("figure", "conditions"),
    [
        (Figure.from_rows([7, 7]), Conditions()),
        (Figure.from_rows([17, 16]), Conditions()),
        (NAMED["grand"], Conditions({(0, 0): 0}, off_rim=[0])),
        (NAMED["grand"], Conditions([((0, 0), 0), ((0, 1), 1)])),
        (NAMED["grand"], Conditions(off_rim=range(5))),
    ],
)
def test_impossible_is_told_from_gave_up(figure, conditions, solver):
    with pytest.raises(NoSolutionError):
        lay_out(figure, conditions, solver=solver, time_limit=20)
    with pytest.raises(TimeLimitError):
        lay_out(figure, conditions, solver=solver, time_limit=0)


@both_solvers
def test_verdicts(solver):
    layout = lay_out(seed=3)
    figure = layout.figure
    pins = list(zip(figure.squares, layout.numbers, strict=True))

    def judged(clues, **limit):
        return solve(CluePuzzle(figure, clues), solver=solver, **limit)

    full = judged(Conditions(pins, dominoes=layout.dominoes))
    assert (full.verdict, full.layout, full.other) == (Verdict.UNIQUE, layout, None)
    assert judged(Conditions([*pins, (pins[0][0], 6 - pins[0][1] or 1)])).verdict is Verdict.NONE
    assert judged(Conditions(pins), time_limit=0).verdict is Verdict.UNKNOWN
    # Two numbers that no clue names can change places, however much else is given.
    clues = Conditions([pin for pin in pins if pin[1] > 1], dominoes=layout.dominoes)
    loose = judged(clues)
    assert loose.verdict is Verdict.MULTIPLE and loose.layout != loose.other
    oracle.assert_layout(loose.layout, clues)
    oracle.assert_layout(loose.other, clues)


def test_the_checker_names_each_fault():
    layout = lay_out("tiny", Conditions({(0, 1): 0, (2, 0): 1}))
    assert check(layout) == []
    assert "0-0 is used 3 times, but the set holds 1" in check(replace(layout, numbers=(0, 0, 2)))
    assert "r1c2 is covered 0 times" in check(replace(layout, dominoes=layout.dominoes[1:]))
    assert check(replace(layout, numbers=(0,))) == ["there are 1 numbers for 3 squares"]
    assert check(layout, Conditions({(0, 1): 2}, off_rim=[1], dominoes=[((0, 1), (1, 1))])) == [
        "r1c2 shows 0, not 2",
        "1 is on the rim at r3c1",
        "no domino lies on r1c2-r2c2",
    ]


def test_the_users_model_has_every_arrangement_and_takes_more_constraints():
    def arrangements(built):
        return count_solutions(built.model.proto, Deadline())

    built = build_model("tiny")
    assert arrangements(built) == len(oracle.arrangements(oracle.TINY, 2))
    built.model.add(built.shows[1, 2][0] + built.slots[(0, 1), (0, 2)] == 2)
    assert arrangements(built) == 2 == arrangements(build_model("tiny", Conditions({(0, 1): 0})))
