import pytest

from dominosa.core.errors import GaveUpError, InputError, TimeLimitError
from dominosa.squares import census, invent, lay_out
from dominosa.squares.named import NAMED
from tests.squares import oracle


@pytest.mark.parametrize(("symmetry", "wanted"), [(None, 3), ("mirror", 5), ("half-turn", 1)])
def test_new_figures_are_connected_solvable_and_different(symmetry, wanted):
    figures = list(invent(wanted, seed=2, symmetry=symmetry))
    shapes = {min(oracle.images(figure.outline)) for figure in [*figures, *NAMED.values()]}
    assert len(shapes) == wanted + len(NAMED)
    for figure in figures:
        cells = oracle.cells_of(figure.outline)
        assert oracle.flood(cells[0], set(cells)) == set(cells)
        oracle.assert_layout(lay_out(figure))
        mirrored = tuple(row[::-1] for row in figure.outline)
        image = {None: figure.outline, "mirror": mirrored, "half-turn": mirrored[::-1]}[symmetry]
        assert image == figure.outline


def test_a_seed_gives_the_same_figure_for_ever():
    assert [figure.name for figure in invent(seed=1, symmetry="mirror")] == ["atlas-568"]


def test_the_atlas_runs_out_with_a_plain_number():
    drawn = []
    with pytest.raises(GaveUpError, match="there are only 758 such new figures"):
        drawn.extend(invent(1000, seed=1))
    assert len(set(drawn)) == 758
    assert list(invent(-1, seed=1)) == []


def test_a_figure_for_the_double_ten_set():
    [figure] = invent(seed=1, order=10, symmetry="mirror")
    assert figure.order == 10
    oracle.assert_layout(lay_out(figure))


def test_the_search_ends_when_no_new_figure_turns_up():
    with pytest.raises(GaveUpError, match="found 0 new figures"):
        list(invent(seed=1, order=2))


def test_the_census_of_seven_rows_of_seven():
    names = [figure.name.removeprefix("rows ") for figure in census(7, 7)]
    assert names == ["5,4,5", "3,2,4,5", "3,4,3,4", "4,3,3,4", "2,1,4,3,4", "2,2,3,2,2,3"]


def test_the_census_keeps_to_its_bounds():
    assert [figure.name for figure in census(4, 4)] == ["rows 3,4,3,4", "rows 4,3,3,4"]
    assert list(census(2, 14)) == []
    assert list(census(10**9, 10**9, order=2)) == [NAMED["tiny"]]


def test_time_limits():
    with pytest.raises(TimeLimitError):
        next(invent(seed=1, time_limit=0))
    with pytest.raises(TimeLimitError):
        next(census(time_limit=0))


def test_bad_requests_are_refused_at_once():
    with pytest.raises(InputError, match="order is 2, 6, 10"):
        invent(seed=1, order=7)
    with pytest.raises(InputError, match="not a symmetry"):
        invent(seed=1, symmetry="round")
    with pytest.raises(InputError, match="at least one row"):
        census(0, 7)
