"""Square figures on paper."""

import pytest

from dominosa import squares
from dominosa.core.errors import InputError
from dominosa.kinds import Entry
from dominosa.render.options import Sheet
from tests.render.reading import Seen, read_pdf
from tests.render.writing import figure_item, write_items


@pytest.fixture
def printed(tmp_path):
    def print_(subject, **options):
        [path] = write_items([figure_item(subject)], tmp_path / "a.pdf", Sheet(**options))
        return read_pdf(path)

    return print_


def seen(layout):
    numbers = {cell: layout.grid[cell[0]][cell[1]] for cell in layout.figure.cells}
    return Seen(numbers, tuple(sorted(layout.dominoes)))


def test_a_clue_puzzle_shows_its_clues_and_its_answer(printed):
    [puzzle] = squares.clue_puzzles("classic", seed=1)
    front, back = printed(puzzle)
    assert "four equal numbers" in front.text
    assert front.grids() == [Seen(puzzle.shown, puzzle.clues.dominoes)]
    assert back.answers() == [seen(puzzle.answer)]


@pytest.mark.parametrize(
    ("lang", "caption"),
    [("en", "No 0 may lie on the rim. Solutions: 20,160."), ("pl", "Liczba rozwiązań: 20 160.")],
)
def test_a_challenge_states_its_condition_and_count(printed, lang, caption):
    [challenge] = squares.challenges(seed=1, conditions=squares.Conditions(off_rim=[0]))
    front, _ = printed(challenge, lang=lang)
    assert caption in front.text
    assert front.grids() == [Seen({}, ())]


def test_a_layout_is_drawn_as_dominoes(printed):
    layout = squares.lay_out("bobbin", seed=1)
    assert [page.answers() for page in printed(layout)] == [[seen(layout)]]


@pytest.mark.parametrize(("rows", "is_upright"), [((4, 3, 3, 4), True), ((5, 4, 5), False)])
def test_a_full_size_outline_turns_the_paper_if_it_must(printed, rows, is_upright):
    [page] = printed(squares.Figure.from_rows(rows), full_size=True)
    top_edge = max(mark["width"] for mark in page.marks if mark.get("linewidth") == 2)
    assert top_edge / 72 * 25.4 == pytest.approx(48 * rows[0], abs=0.05)
    assert (page.size[0] < page.size[1]) == is_upright
    assert min(page.margins) >= 17.9


def test_full_size_names_a_paper_that_is_large_enough(printed):
    with pytest.raises(InputError, match=r"240 by 240 mm.*try `paper='a3'`"):
        printed(squares.Figure.from_rows([4, 3, 3, 4]), full_size=True, tile_mm=30)


@pytest.mark.parametrize("level", ["medium", "hard", None])
def test_givens_keep_a_figure_s_level(level):
    [puzzle] = squares.clue_puzzles("classic", seed=1, level=level)
    item = Entry(puzzle, level=squares.grade(puzzle).level).item(givens=4)
    assert len(set(item.board.dominoes) - set(puzzle.clues.dominoes)) == 4
    pins = {cell: number for cell, number in item.board.numbers.items() if number is not None}
    printed = squares.CluePuzzle(
        puzzle.figure, squares.Conditions(pins, dominoes=item.board.dominoes)
    )
    assert item.level == squares.grade(printed).level == (level or "expert")


def test_givens_that_must_ease_a_figure_get_a_warning(run):
    result = run(
        "squares", "generate", "--level", "hard", "--seed", 1, "--givens", 24, "-o", "a.svg"
    )
    assert "the givens make the puzzle easier" in result.stderr
