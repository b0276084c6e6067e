"""SVG, PNG and notebooks."""

from dataclasses import replace
from datetime import date
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image

from dominosa.core.errors import InputError
from dominosa.render.items import answer_items
from dominosa.render.options import Sheet
from dominosa.render.sheets import draw_picture, style_of
from tests.render.geometry import check_page
from tests.render.reading import read_pdf, shown, svg_texts as texts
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
    with pytest.raises(InputError, match="use `dpi="):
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


def test_an_svg_needs_no_font_and_has_no_background(tmp_path):
    [path] = write_items(items(2), tmp_path / "a.svg", Sheet(title="Łódź"))
    root = ElementTree.parse(path).getroot()
    outlines = {f"#{outline.get('id')}" for outline in root.findall("{*}defs/{*}path[@d]")}
    used = [use.get("{http://www.w3.org/1999/xlink}href") for use in root.findall(".//{*}use")]
    assert set(used) == outlines and len(used) == len("".join(texts(path.read_text())))
    assert "font-family" not in path.read_text()
    assert all(rect.get("width") != root.get("width")[:-2] for rect in root.findall("{*}rect"))


def test_a_series_is_numbered_and_dated_and_each_answer_follows_its_puzzle(tmp_path):
    series = {"first_number": 99, "start_date": date(2027, 1, 25), "every": 7, "width_mm": 60}
    things = items(6, 3)
    paths = write_items(things, tmp_path / "w.pdf", Sheet(answers="previous", lang="fr", **series))
    stems = "w-099-2027-01-25", "w-100-2027-02-01", "w-101-2027-02-08", "w-101-2027-02-08-answer"
    assert tuple(path.stem for path in paths) == stems
    first, second, third, last = (page for path in paths for page in read_pdf(path))
    assert {page.size[0] for page in (first, second, last)} == {170.1} and second.size == third.size
    assert second.text.startswith("100 Moyen 1er février 2027")
    assert "99 Solution 25 janvier 2027" in second.text
    assert second.grids() == [shown(things[1].board)]
    answers = [page.answers() for page in (first, second, third, last)]
    assert answers == [[], *([shown(item.answer)] for item in things)]
    assert second.size[1] < first.size[1] + last.size[1] / 2  # it stands beside the list


@pytest.mark.parametrize(("width", "height"), [(80, 120), (80, 80), (45, 140), (None, 60)])
def test_every_slot_has_the_height_asked_for(tmp_path, width, height):
    sheet = Sheet(answers="previous", width_mm=width, height_mm=height, title="Daily")
    things = items(6, 2)
    first, second, last = (
        read_pdf(one)[0] for one in write_items(things, tmp_path / "a.pdf", sheet)
    )
    assert first.size == second.size == last.size
    assert first.size[1] == pytest.approx(height * 72 / 25.4, abs=0.1)
    assert [len(page.grids()) for page in (first, second, last)] == [1, 1, 0]
    answers = [page.answers() for page in (first, second, last)]
    assert answers == [[], *([shown(item.answer)] for item in things)]
    picture = draw_picture([things[1], *answer_items(things[:1])], sheet)
    check_page(picture, style_of(sheet).typeface, [0] * 4)


def test_a_slot_that_is_too_low_names_a_height_that_works():
    with pytest.raises(InputError, match=r"try `height_mm=\d+`") as refusal:
        draw_picture(items(6), Sheet(width_mm=60, height_mm=20))
    enough = int(str(refusal.value).rpartition("=")[2][:-1])
    assert draw_picture(items(6), Sheet(width_mm=60, height_mm=enough))


@pytest.mark.parametrize(
    ("days", "dates"),
    [
        ("mon-sat", [1, 2, 4, 5, 6, 7, 8, 9, 11]),
        ("Wed, Saturday", [2, 6, 9, 13]),
        ("sun-thu", [3, 4, 5, 6, 7, 10]),
    ],
)
def test_a_series_is_dated_on_the_days_that_a_paper_appears(days, dates):
    sheet = Sheet(start_date=date(2027, 1, 1), days=days)  # a Friday
    assert [sheet.date_of(index).day for index in range(len(dates))] == dates


@pytest.mark.parametrize("width", [35, 45, 120])
def test_a_cropped_picture_fills_its_column(width):
    sheet = Sheet(width_mm=width, title="Dominosa", rules=True, lang="de")
    picture = draw_picture(items(6), sheet)
    assert picture.width == pytest.approx(width * 72 / 25.4)
    check_page(picture, style_of(sheet).typeface, [0] * 4)


def test_a_bare_picture_is_the_grid_alone(tmp_path):
    [page] = read_pdf(*write_items(things := items(3), tmp_path / "a.pdf", Sheet(bare=True)))
    assert page.text.split() == digits(dealt(3)[0].grid) and max(page.margins) < 1.1
    assert page.grids() == [shown(things[0].board)]


def test_an_answer_picture_keeps_its_title(tmp_path):
    things = [replace(items(2)[0], title="Monday")]
    _, answer = write_items(things, tmp_path / "a.svg", Sheet(answers="separate"))
    assert texts(answer.read_text())[0] == "Answer · Monday"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"width_mm": 30}, "try `width_mm=35`"),
        ({"width_mm": 60, "paper": "a4"}, "leave out `paper`"),
        ({"bare": True, "title": "A"}, "leave out `title`"),
        ({"every": 7}, "without `start_date`"),
        ({"days": "mon"}, "without `start_date`"),
        ({"days": "mon-", "start_date": date.min}, "write it like mon-sat"),
        ({"days": "mon", "every": 7, "start_date": date.min}, "either `days` or `every`"),
        ({"start_date": "Monday"}, "give a datetime.date"),
        ({"start_date": date.max}, "past the year 9999"),
    ],
)
def test_a_series_that_cannot_be_is_refused(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        write_items(items(6, 2), tmp_path / "a.svg", Sheet(**options))


@pytest.mark.parametrize(
    ("number", "day", "reused"), [(2, 9, "002-2027-01-02"), (9, 1, "001-2027-01-01"), (3, 3, "")]
)
def test_a_batch_that_reuses_a_number_or_a_date_is_warned_of(run, number, day, reused):
    def batch(number, day, count):
        series = "--first-number", number, "--start-date", f"2027-01-0{day}"
        return run("generate", "--order", 2, "--seed", 1, "--count", count, *series, "-o", "a.svg")

    assert "warning" not in batch(1, 1, 2).stderr + batch(1, 1, 2).stderr
    told = batch(number, day, 1).stderr
    assert told.startswith(f"warning: this batch uses a number or a date of a-{reused}") == bool(
        reused
    )


def test_a_wrong_suffix_is_blamed_before_a_drawing_flag(run):
    told = run("generate", "--lang", "es", "-o", "a.docx").stderr
    assert "a.docx: cannot tell the format" in told and "--lang" not in told


@settings(max_examples=25, deadline=None)
@given(
    order=st.sampled_from([1, 3, 6, 9, 12]),
    sheet=st.builds(
        Sheet,
        answers=st.sampled_from(["end", "previous"]),
        width_mm=st.sampled_from([None, 45, 80, 200]),
        height_mm=st.sampled_from([None, 70, 120, 250]),
        lang=st.sampled_from(["en", "de", "pl"]),
        **dict.fromkeys(["rules", "example", "large_print", "checklist", "pips"], st.booleans()),
    ),
)
def test_nothing_in_a_slot_overlaps_or_leaves_it(order, sheet):
    try:
        picture = draw_picture([*items(order), *answer_items(items(order))], sheet)
    except InputError as error:
        assert "; try " in str(error)
        return
    check_page(picture, style_of(sheet).typeface, [0] * 4, 16 if sheet.large_print else 7)
