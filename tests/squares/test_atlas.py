from collections import Counter
from random import Random

import pytest

from dominosa import InputError
from dominosa._kernel.census import WIDTH, Census
from dominosa.squares import Figure, all_figures, atlas, count
from dominosa.squares.atlas import count_holes
from dominosa.squares.figure import figure_of
from dominosa.squares.named import NAMED, as_figure
from tests.marks import slow_if_interpreted
from tests.squares import oracle

ATLAS = all_figures()


def test_the_totals():
    images = {figure: set(oracle.images(figure.outline)) for figure in ATLAS}
    assert len(set(map(min, images.values()))) == len(ATLAS) == 760
    assert sum(counts.distinct for counts in ATLAS.values()) == 3777
    assert sum(len(images[each]) * ATLAS[each].arrangements for each in ATLAS) == 30204 * 5040
    assert Counter(map(len, images.values())) == {8: 724, 4: 34, 2: 2}


def test_every_count_is_the_native_counters():
    assert {figure: count(figure, solver="native") for figure in ATLAS} == ATLAS


def test_a_sample_is_counted_alike_by_cpsat():
    for figure in Random(1).sample(list(ATLAS), 5):
        assert count(figure, solver="cpsat") == ATLAS[figure]


def test_names_go_by_solutions_and_never_change():
    solutions = [counts.solutions for counts in ATLAS.values()]
    assert solutions == sorted(solutions, reverse=True)
    assert [figure.name for figure in ATLAS] == [f"atlas-{n}" for n in range(1, 761)]
    assert [as_figure("atlas-1"), as_figure("Atlas-2")] == [NAMED["classic"], NAMED["bobbin"]]
    assert as_figure("atlas-568") == Figure(
        "..##....##.. ..########.. ..########.. ####.##.#### ##.######.## .##########. .##..##..##."
    )
    with pytest.raises(InputError, match="atlas-1 to atlas-760"):
        as_figure("atlas-761")


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"symmetry": "mirror"}, 34),
        ({"symmetry": "half-turn"}, 4),
        ({"symmetry": "none"}, 724),
        ({"holes": [0]}, 191),
        ({"within": (10, 6)}, 1),
        ({"within": (8, 8)}, 4),
        ({"solutions": range(250_000, 10**6)}, 2),
        ({"symmetry": "half-turn", "holes": [4]}, 0),
    ],
)
def test_filters(filters, found):
    assert len(all_figures(**filters)) == found


def test_holes_are_counted_by_their_parts():
    assert [count_holes(as_figure(name)) for name in ("classic", "atlas-568")] == [0, 4]
    assert count_holes(Figure(oracle.TWIST)) == 1


@slow_if_interpreted
def test_a_share_of_the_census_finds_right_layouts_of_known_figures():
    shapes = {min(oracle.images(figure.outline)) for figure in ATLAS}
    found = Census(14, 7, 200, True).run(3)
    assert found
    for layout in map(atlas.as_layout, found[:50]):
        oracle.assert_layout(layout)
        assert min(oracle.images(layout.figure.outline)) in shapes


@slow_if_interpreted
def test_no_layout_falls_into_groups_that_no_domino_joins():
    """Of two groups, one holds at most three of the seven doubles. The other has the rest."""
    assert [size for size in range(1, 12) if Census(size, 3, 1, False).run(0)] == [3]
    assert not Census(3, 2, 1, False).run(0)
    for eleven, _, _ in Census(11, 4, 1, False).run(0):
        for three, _, _ in Census(3, 3, 1, False).run(0):
            corners = eleven + [corner + 30 * WIDTH for corner in three]
            apart = figure_of(divmod(corner, WIDTH) for corner in corners)
            assert count(apart, solver="native").arrangements == 0
