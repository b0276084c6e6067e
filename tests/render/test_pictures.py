"""SVG, PNG and notebooks."""

from dataclasses import replace

import pytest
from PIL import Image

from dominosa.core.errors import InputError
from dominosa.render.options import Sheet
from tests.render.reading import svg_texts as texts
from tests.render.samples import dealt, items
from tests.render.writing import write_items


def digits(grid):
    return [str(number) for row in grid for number in row]


def names(paths):
    return [path.name for path in paths]


def test_an_svg_holds_the_title_as_text_and_then_the_grid(tmp_path):
    title = '<script>"A" & B</script>'
    [path] = write_items(items(3), tmp_path / "a.svg", Sheet(title=title, checklist=False))
    assert texts(path.read_text()) == [title, "Easy", *digits(dealt(3)[0].grid)]


def test_several_puzzles_give_numbered_files(tmp_path):
    paths = write_items(items(1, 10), tmp_path / "a.svg", Sheet())
    assert names(paths) == [f"a-{number:02}.svg" for number in range(1, 11)]
    assert sorted(tmp_path.iterdir()) == paths


def test_answers_go_below_or_beside(tmp_path):
    grid = digits(dealt(2)[0].grid)
    [both] = write_items(items(2), tmp_path / "a.svg", Sheet(answers="end", checklist=False))
    assert texts(both.read_text()) == ["Easy", *grid, "Answer", *grid]
    paths = write_items(items(2, 2), tmp_path / "b.svg", Sheet(answers="separate"))
    assert names(paths) == ["b-1.svg", "b-2.svg", "b-1-answer.svg", "b-2-answer.svg"]


def test_paper_makes_whole_pages(tmp_path):
    paths = write_items(items(3, 2), tmp_path / "a.png", Sheet(paper="letter", dpi=50))
    assert names(paths) == ["a-1.png", "a-2.png"]
    with Image.open(paths[0]) as image:
        assert image.size == (425, 550)
        assert image.getextrema() == (0, 255)


def test_a_huge_png_is_refused(tmp_path):
    with pytest.raises(InputError, match="use --dpi"):
        write_items(items(25), tmp_path / "a.png", Sheet(dpi=1200))


def test_a_numbered_file_never_replaces_an_input(tmp_path):
    (source := tmp_path / "a-2.svg").write_text("mine")
    with pytest.raises(InputError, match="also an input"):
        write_items(items(1, 2), tmp_path / "a.svg", Sheet(), [source])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(("title", "heading"), [("", []), ("A & B", ["A & B"]), ("数独", [])])
def test_a_notebook_shows_the_grid(title, heading):
    puzzle = replace(dealt(6)[0], title=title)
    expected = heading + digits(puzzle.grid) + digits(puzzle.tiles)
    assert texts(puzzle._repr_svg_()) == expected
