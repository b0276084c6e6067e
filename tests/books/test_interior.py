"""Pages, margins and print rules, on puzzles that need no generator."""

from dataclasses import replace

import pytest
from hypothesis import given, settings, strategies as st

from dominosa import explain
from dominosa.books.interior import lay_out
from dominosa.books.lessons import EXAMPLE
from dominosa.books.recipe import Recipe, Section
from dominosa.core.checker import check
from dominosa.core.errors import InputError
from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Level
from dominosa.render.shapes import Rect, Text, flattened
from tests.render.geometry import check_page
from tests.render.samples import items


def book(count, order=3, **settings):
    return lay_out(Recipe(sections=(Section(),), **settings), [items(order) * count])


def drawn(interior):
    return map(interior.page, range(1, len(interior) + 1))


def words(page):
    return " ".join(shape.text for _, _, shape in flattened(page) if isinstance(shape, Text))


@pytest.mark.parametrize(("count", "least"), [(20, 0.375), (150, 0.5), (300, 0.625), (700, 0.875)])
def test_the_gutter_grows_with_the_book_and_is_mirrored(count, least):
    interior = book(count, per_page=1)
    gutter, pages = (least + 0.375) * 72, drawn(interior)
    for number in range(1, 9):
        left, right = (gutter, 36) if number % 2 else (36, gutter)
        check_page(next(pages), interior.style.typeface, [left, 36, right, 36])
    assert len(interior) % 2 == 0


@pytest.mark.parametrize(
    ("count", "settings", "message"),
    [
        (2, {}, "needs 24; raise a section's `count`"),
        (830, {"per_page": 1}, "allows 828 at this trim on this paper; lower a section's `count`"),
        (600, {"per_page": 1, "trim": "8.5x11"}, "allows 590"),
        (780, {"per_page": 1, "paper": "cream"}, "allows 776"),
        (780, {"per_page": 1, "trim": "a4"}, "allows 780"),
        (730, {"per_page": 1, "trim": "a4", "paper": "cream"}, "allows 730"),
        (160, {"per_page": 1, "gutter": 0.4}, "^gutter: .* 0.5 inches or more"),
        (100, {"margin": 0.2}, "^margin: "),
        (100, {"trim": "9x12"}, "^trim: "),
    ],
)
def test_a_breach_names_the_setting_and_can_be_waived(count, settings, message):
    with pytest.raises(InputError, match=message):
        book(count, **settings)
    assert len(book(count, print_on_demand=False, **settings))


def test_a_book_over_its_limit_gives_up_only_what_was_not_asked_for():
    recipe = Recipe(sections=(Section(per_page=1),), gutter=0.375)
    puzzles, warnings = [replace(item, level=Level.EXPERT) for item in items(3)] * 136, []
    assert len(lay_out(recipe, [puzzles], warn=warnings.append)) == 150
    [warning] = warnings
    assert "over the 150" in warning and warning.endswith("the lessons are left out")
    with pytest.raises(InputError, match=r"^gutter: "):
        lay_out(replace(recipe, lessons=True), [puzzles])


def test_a_book_one_leaf_short_gets_a_leaf_for_notes():
    count = next(n for n in range(24) if len(book(n + 1, per_page=1, print_on_demand=False)) == 22)
    pages = [words(page) for page in drawn(book(count + 1, per_page=1))]
    assert len(pages) == 24 and pages[-2:] == ["Notes", ""]


def test_pages_are_set_closer_before_a_book_is_refused():
    settings = {"order": 6, "trim": "8x10", "margin": 1.2, "gutter": 0.375, "large_print": True}
    assert len(book(150, **settings)) <= 150 < len(book(150, print_on_demand=False, **settings))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"order": 9, "per_page": 6}, "^section 1: puzzle 1 .* try `per_page=[124]`"),
        ({"trim": "4x6", "margin": 1}, "^trim: too little"),
        ({"author": "数"}, r"^author: .*U\+6570"),
        ({"closing": "数"}, r"^closing: .*U\+6570"),
        ({"copyright": "line\n" * 100}, "^copyright: .* shorten it"),
    ],
)
def test_what_cannot_be_printed_names_its_key(settings, message):
    with pytest.raises(InputError, match=message):
        book(100, **settings)


def test_a_long_introduction_runs_on_and_loses_nothing():
    text = [f"w{number}" for number in range(1200)]
    pages = drawn(book(1, introduction=" ".join(text), print_on_demand=False))
    assert [word for page in pages for word in words(page).split() if word in set(text)] == text


def lines(page):
    return [shape.text for _, _, shape in flattened(page) if isinstance(shape, Text)]


def test_titles_and_lists_keep_their_line_breaks():
    text = "You will\nneed:\n- a pencil\n- some\n  time\n\n1. Read.\n2. Start."
    pages = list(drawn(book(1, title="One\nTwo", introduction=text, print_on_demand=False)))
    assert lines(pages[0])[:2] == ["One", "Two"]
    assert "|".join(lines(pages[3])) == (
        "Introduction|You will need:|•|a pencil|•|some time|1.|Read.|2.|Start.|4|One Two"
    )


@pytest.mark.parametrize(("text", "rule"), [(None, "exactly once"), ("Mine.", "left over")])
def test_how_to_play_leaves_an_odd_set_to_the_opening_that_states_it(text, rule):
    odd = [replace(items(3)[0], tiles=TileSet.parse("0..4 partial"))]
    recipe = Recipe(sections=(Section(), Section(text=text)), print_on_demand=False)
    assert rule in words(list(drawn(lay_out(recipe, [items(3), odd])))[3])


def test_an_opening_with_no_room_for_a_lesson_stays_in_the_middle():
    pages = drawn(book(1, trim="8.25x6", large_print=True, print_on_demand=False))
    opening = next(
        page for page in pages if "Puzzle 1 (" in words(page) and "Contents" not in words(page)
    )
    assert "The only place" not in words(opening)
    assert min(y + shape.y for _, y, shape in flattened(opening) if isinstance(shape, Rect)) > 72


def test_answers_of_one_size_are_printed_at_one_size():
    sections = (Section(), Section(pips=True), Section())
    recipe = Recipe(sections=sections, print_on_demand=False)
    pages = list(drawn(lay_out(recipe, [items(3) * 30, items(3), items(3) + items(9)])))
    widths = {
        round(max(shape.width, shape.height), 3)
        for page in pages[-6:]
        if "page" in words(page) and "Answer on" not in words(page)
        for _, _, shape in flattened(page)
        if isinstance(shape, Rect) and shape.stroke
    }
    assert len(widths) == 2


def test_lessons_open_a_section_and_can_be_left_out():
    for lessons in (True, False):
        pages = map(words, drawn(book(1, print_on_demand=False, lessons=lessons)))
        opening = next(page for page in pages if page.startswith("Easy Puzzle 1"))
        assert ("Only the shaded pair of cells shows 0-1" in opening) == lessons


def test_contents_that_take_two_pages_still_point_to_the_right_ones():
    sections = tuple(Section(title=f"Part {number}") for number in range(30))
    pages = list(map(words, drawn(lay_out(Recipe(sections=sections), [items(1)] * 30))))
    for number in (0, 29):
        opening = next(at for at, page in enumerate(pages, 1) if page.startswith(f"Part {number} "))
        assert f"Part {number} {opening} " in " ".join(pages[2:5])


def test_the_example_is_solved_by_the_two_techniques_that_are_worded():
    steps = explain(EXAMPLE)
    assert not check(EXAMPLE, [slot for step in steps for slot in step.placed])
    assert {step.technique for step in steps[:4]} == {"only-place", "only-partner"}


@settings(max_examples=16)
@given(
    order=st.sampled_from([2, 6, 9]),
    text=st.text("Wil \n", max_size=100),
    recipe=st.builds(
        Recipe,
        trim=st.sampled_from(["5x8", "6x9", "8x10", "8.5x11", "a4"]),
        margin=st.sampled_from([0.25, 0.5]),
        lang=st.sampled_from(["en", "pl", "de"]),
        **dict.fromkeys(["large_print", "pips"], st.booleans()),
    ),
)
def test_nothing_overlaps_or_leaves_the_margins(order, text, recipe):
    keys = ["title", "subtitle", "author", "copyright", "introduction", "closing_title", "closing"]
    sections = (Section(title=text, text=text),)
    recipe = replace(recipe, sections=sections, print_on_demand=False, **dict.fromkeys(keys, text))
    try:
        interior = lay_out(recipe, [items(order, 3)])
    except InputError as error:
        assert any(advice in str(error) for advice in ("; try ", "shorten it", "raise it"))
        return
    for page in drawn(interior):
        smallest = 16 if recipe.large_print else 7
        check_page(page, interior.style.typeface, [72 * recipe.margin] * 4, smallest)


def test_a_dedication_has_a_page_of_its_own_before_the_contents():
    pages = list(drawn(book(1, dedication="For Ann,\n*who* asked", print_on_demand=False)))
    assert [lines(page) for page in pages[2:4]] == [["For Ann,", "*who* asked"], []]
    assert words(pages[4]).startswith("Contents How to play 6") and "Step 1" in words(pages[5])


def test_markdown_gives_bold_italics_headings_and_lists_and_nothing_else():
    text = "# Head\nA **b *c*** <i>\\*[d](e)\n\n3. f\n   - g\n\n" + "long *word* " * 150 + "x" * 99
    interior = book(1, introduction=text, markdown=True, print_on_demand=False)
    page = interior.page(4)
    _, head, *runs = (shape for _, _, shape in flattened(page) if isinstance(shape, Text))
    assert (head.text, head.bold) == ("Head", True) and head.size > runs[0].size
    assert [(run.text, run.bold, run.italic) for run in runs[:4]] == [
        ("A ", False, False),
        ("b ", True, False),
        ("c", True, True),
        (" <i>*[d](e)", False, False),
    ]
    assert [run.text for run in runs[4:8]] == ["3.", "f", "•", "g"]
    text = words(page) + words(interior.page(5)).partition("How to play")[0]
    assert text.count("word") == 150 and text.count("x") == 99
    check_page(page, interior.style.typeface, [36] * 4)


@pytest.mark.parametrize(
    ("tiles", "told", "untrue"),
    [("0..4 partial", "eight of the ten", "Only one pair"), ("0..1 x2", "twice", "repeat a tile")],
)
def test_how_to_play_teaches_with_the_book_s_kind_of_set(tiles, told, untrue):
    odd = [replace(items(3)[0], tiles=TileSet.parse(tiles))]
    pages = list(drawn(lay_out(Recipe(sections=(Section(),), print_on_demand=False), [odd])))
    text = words(pages[3]) + words(pages[4])
    assert told in text and untrue not in text and "Step 4" in text
