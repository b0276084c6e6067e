import pytest

from dominosa.core.errors import InputError, LimitError
from dominosa.squares import Conditions, Figure, challenges, clue_puzzles, count, lay_out
from dominosa.squares.figure import rim_squares
from dominosa.squares.symmetry import shape, symmetries
from tests.squares import oracle


def test_rows_are_centred():
    assert Figure.from_rows([1, 2]).outline == oracle.TINY


@pytest.mark.parametrize(("rows", "order"), [([1, 2], 2), ([7, 7], 6), ([7, 6, 7, 6, 7], 10)])
def test_the_order_follows_from_the_size(rows, order):
    assert Figure.from_rows(rows).order == order


def test_squares_may_sit_half_a_square_apart_in_both_directions():
    figure = Figure(oracle.TWIST)
    assert list(figure.squares) == [block[0] for block in oracle.blocks(oracle.TWIST)]
    assert figure.square_at((2, 6)) == figure.squares.index((1, 5))


def test_short_rows_are_padded_and_the_name_does_not_count():
    assert Figure(".##\n.##\n####\n####", "mine") == Figure(oracle.TINY)


@pytest.mark.parametrize(
    ("outline", "message"),
    [
        (".##. .##. #### ###.", "does not split into 2x2 squares: the square at r3c3 lacks r4c4"),
        ("#### ####", r"has 2 squares, but a set of tiles makes 3 \(0-2\), 14 \(0-6\), 33"),
        ("", "has 0 squares"),
        ("## #x", "r2c2 holds 'x'"),
        ([[1, 1]], "a list of rows"),
    ],
)
def test_a_bad_outline_says_why(outline, message):
    with pytest.raises(InputError, match=message):
        Figure(outline)


@pytest.mark.parametrize("rows", [[], [7, 0, 7], [15, -1], [1.5], "545"])
def test_bad_rows_are_refused(rows):
    with pytest.raises(InputError):
        Figure.from_rows(rows)


def test_a_huge_figure_is_refused_before_it_is_built():
    with pytest.raises(LimitError):
        Figure.from_rows([10**12])


def test_the_edge_of_a_hole_is_not_rim():
    figure = Figure(oracle.TWIST)
    assert rim_squares(figure) == set(map(figure.square_at, oracle.rim(oracle.TWIST)))
    assert figure.square_at((3, 4)) not in rim_squares(figure)


def test_symmetries_are_found_whatever_the_margins():
    rows = Figure.from_rows([4, 3, 3, 4]).outline
    padded = Figure(["", *("..." + row for row in rows)])
    assert [each.motion.is_turn for each in symmetries(padded)] == [True, False, False, True]
    assert len(symmetries(Figure(oracle.TWIST))) == 2


def test_all_images_of_a_figure_have_one_shape():
    rows = Figure.from_rows([3, 2, 4, 5]).outline
    assert len({shape(Figure(map("".join, image)).squares) for image in oracle.images(rows)}) == 1
    assert shape(Figure(rows).squares) != shape(Figure.from_rows([2, 3, 4, 5]).squares)


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        (Conditions({(2, 0): 1}), "no cell r3c1"),
        (Conditions({(0, 0): 7}), "r1c1 cannot show 7: this figure has the numbers 0 to 6"),
        (Conditions(off_rim=[-1]), "there is no -1"),
        (Conditions(dominoes=[((1, 0), (2, 0))]), "r2c1-r3c1 lies outside"),
    ],
)
def test_conditions_must_be_about_the_figure(conditions, message):
    with pytest.raises(InputError, match=message):
        count("classic", conditions)


@pytest.mark.parametrize("pins", [{"r1c1": 1}, {(0, 0): "1"}, [1], 5])
def test_malformed_conditions_are_refused(pins):
    with pytest.raises(InputError, match="pins map a cell"):
        Conditions(pins)


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(InputError, match="named ones are classic"):
        count("classy")


def test_every_value_shows_in_a_notebook():
    layout = lay_out("tiny")
    made = [*clue_puzzles("tiny", seed=1), *challenges("tiny", seed=1)]
    assert all("<svg" in value._repr_svg_() for value in [layout, layout.figure, *made])
