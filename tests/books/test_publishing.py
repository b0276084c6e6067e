"""Whole books, read back from their files."""

import json
import re
import shutil
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pdfplumber
import pypdfium2
import pytest

import dominosa
from dominosa import formats, squares
from dominosa.books.content import Resources
from dominosa.books.publishing import preview_book, render_book, write_book
from dominosa.books.recipe_file import parse_recipe, read_recipe
from dominosa.core.checker import check
from dominosa.core.deadline import Deadline
from dominosa.core.errors import GaveUpError, InputError, NoSolutionError, TimeLimitError
from dominosa.core.progress import Listener
from dominosa.grids.generate import generate
from dominosa.grids.grade import grade
from dominosa.grids.symmetry import canonical_form
from tests.render.reading import Seen, read_pdf

VERSION_1 = Path(__file__).with_name("version-1")
UNSEEDED = """
title = "Tom & <i>Jerry</i>"
isbn = "978-0-00-000000-2"
introduction = "Welcome."
closing = "Farewell."
per_page = 1

[[section]]
count = 6
order = 3
level = "easy"
givens = 2

[[section]]
count = 5
order = 4
level = "medium"
"""
RECIPE = f"\nseed = 1{UNSEEDED}"
SHORT = "print_on_demand = false\nseed = 1\n"
RESOURCES = Resources(1, Deadline(), Listener())
MULTIPLE, IMPOSSIBLE = "0 0 0\n1 1 1\n", "0 1 0\n1 0 1\n"


def make(folder, recipe, name="book", **options):
    (path := folder / f"{name}.toml").write_text(recipe)
    return write_book(path, folder / f"{name}.pdf", **options)


def records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def seen(record, key):
    rows = enumerate(record["grid"])
    numbers = {(r, c): n for r, row in rows for c, n in enumerate(row) if n is not None}
    return Seen(numbers, tuple(sorted(tuple(map(tuple, slot)) for slot in record.get(key, ()))))


def forms(path):
    return {canonical_form(puzzle.grid) for puzzle in formats.read_all(path)}


def contents_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    make(folder := tmp_path_factory.mktemp("book"), RECIPE)
    return folder


@pytest.fixture(scope="module")
def pages(made):
    return read_pdf(made / "book.pdf")


@pytest.fixture
def copy(made, tmp_path):
    return shutil.copytree(made, tmp_path / "copy")


def test_pages_follow_the_print_rules(made, pages):
    assert len(pages) == 26
    assert {page.size for page in pages} == {(432, 648)}
    for number, page in enumerate(pages, 1):
        assert all(page.fonts)
        if page.marks:
            left, top, right, bottom = page.margins
            assert min(left, top, right, bottom) >= 35.9
            assert (left if number % 2 else right) >= 53.9
            assert page.smallest_text >= 7
    assert all(one.marks or other.marks for one, other in pairwise(pages))
    with pdfplumber.open(made / "book.pdf") as pdf:
        assert not pdf.metadata
    assert not re.search(
        rb"/Annots|/Outlines|/ExtGState|/Encrypt", (made / "book.pdf").read_bytes()
    )


def test_front_and_back_matter(pages):
    assert pages[0].text.startswith("Tom & <i>Jerry</i>")
    assert "ISBN 978-0-00-000000-2" in pages[1].text
    for title in ("Introduction", "How to play", "Easy", "Medium", "Answers", "Afterword"):
        page = int(re.search(rf"{title} (\d+)", pages[2].text)[1])
        assert pages[page - 1].text.startswith(title)
    assert "Welcome." in pages[3].text and "Step 1" in pages[4].text


def test_each_grid_and_answer_is_on_the_page_that_the_other_names(made, pages):
    saved = records(made / "book.puzzles.jsonl")
    printed = [(at, page) for at, page in enumerate(pages, 1) if "Answer on page" in page.text]
    for record, (at, page) in zip(saved, printed, strict=True):
        assert page.text.startswith(f"{record['number']} {record['level'].title()} ")
        assert page.grids() == [seen(record, "placed")]
        answers = pages[int(re.search(r"on page (\d+)", page.text)[1]) - 1]
        assert seen(record, "solution") in answers.answers()
        assert f"{record['number']} page {at} " in answers.text
        assert not check(record["grid"], record["solution"])
    assert [len(record.get("placed", ())) for record in saved] == [2] * 6 + [0] * 5


def test_scores_rise_within_a_section(made):
    scores = [record["score"] for record in records(made / "book.puzzles.jsonl")]
    assert scores[:6] == sorted(scores[:6]) and scores[6:] == sorted(scores[6:])


def test_a_recipe_in_memory_gives_the_same_bytes_and_writes_nothing(made, tmp_path):
    book = render_book(parse_recipe(RECIPE), tmp_path / "book.pdf", RESOURCES)
    assert not contents_of(tmp_path)
    assert (book.pages, book.spine_inches) == (26, pytest.approx(26 * 0.002252))
    files = {path.name: data for path, data in book.files.items()}
    assert files | {"book.toml": RECIPE.encode()} == contents_of(made)


def test_a_preview_has_the_book_s_length_and_some_of_its_pages(pages, tmp_path):
    def previewed(*numbers):
        preview = preview_book(parse_recipe(RECIPE), RESOURCES, numbers)
        assert preview.pages == len(pages)
        interior, cover = preview.files.values()
        assert cover.startswith(b"%PDF")
        (tmp_path / "preview.pdf").write_bytes(interior)
        return [page.text for page in read_pdf(tmp_path / "preview.pdf")]

    assert previewed(3, 1, 99) == [pages[2].text, pages[0].text]
    assert sum("Answer on page" in text for text in previewed()) == 2


def test_only_an_edited_resolved_recipe_is_kept_when_it_is_replaced(copy):
    make(copy, RECIPE)
    edited = (copy / "book.resolved.toml").read_text().replace("Welcome", "Hello")
    (copy / "book.resolved.toml").write_text(edited)
    with pytest.warns(UserWarning, match=r"kept as .*book\.resolved-old\.toml"):
        make(copy, RECIPE)
    kept = (copy / "book.resolved-old.toml").read_text()
    assert kept == edited.replace("book.puzzles.jsonl", "book.puzzles-old.jsonl")


def test_a_book_that_is_replaced_can_still_be_printed(copy):
    first = (copy / "book.pdf").read_bytes()
    for seed, ending in ((2, "old"), (3, "old2")):
        with pytest.warns(UserWarning, match=rf"-{ending}\.toml, .*puzzles-{ending}\.jsonl"):
            make(copy, f"seed = {seed}{UNSEEDED}")
    with pytest.warns(UserWarning, match="resolved-old3"):
        write_book(copy / "book.resolved-old.toml", copy / "book.pdf")
    assert (copy / "book.pdf").read_bytes() == first


def test_a_resolved_recipe_refuses_the_saved_puzzles_of_another_book(copy):
    _, others, _ = make(copy, f"volume = 2{RECIPE}", "two")
    shutil.copy(others, copy / "book.puzzles.jsonl")
    with pytest.raises(InputError, match="not the puzzles that were saved with this recipe"):
        write_book(copy / "book.resolved.toml", copy / "again.pdf")


def test_each_book_without_a_seed_is_new_and_records_its_seed(tmp_path):
    one, two = (make(tmp_path, UNSEEDED, name) for name in ("one", "two"))
    assert forms(one[1]) != forms(two[1])
    again = make(tmp_path, f"seed = {read_recipe(one[2]).seed}{UNSEEDED}", "again")
    assert again[0].read_bytes() == one[0].read_bytes()


def test_a_correction_onto_the_same_output_keeps_its_puzzles(tmp_path):
    _, puzzles, _ = make(tmp_path, UNSEEDED)
    first = puzzles.read_bytes()
    make(tmp_path, UNSEEDED.replace("Welcome", "Hello"))
    assert puzzles.read_bytes() == first and not list(tmp_path.glob("*-old*"))


def made_with(recipe):
    return [
        (one.kind, one.count, one.order, one.level, one.givens, one.shape)
        for one in read_recipe(recipe).sections
    ]


def test_a_corrected_book_remembers_how_it_was_made(copy):
    *_, again = write_book(copy / "book.resolved.toml", copy / "again.pdf")
    assert made_with(again) == made_with(copy / "book.toml")


def test_a_reprint_needs_no_file_of_a_shape(tmp_path):
    (ring := tmp_path / "ring.txt").write_text("####\n#..#\n#..#\n####")
    *_, resolved = make(
        tmp_path, SHORT + "[[section]]\ncount = 1\nshape = 'ring.txt'\nlevel='easy'"
    )
    outline = ring.read_text()
    ring.unlink()
    *_, again = write_book(resolved, tmp_path / "again.pdf")
    assert made_with(again) == [("dominosa", 1, None, "easy", 0, (outline,))]


def test_version_1_learns_from_its_puzzles_how_it_was_made(tmp_path):
    *_, resolved = write_book(VERSION_1 / "sample.resolved.toml", tmp_path / "sample.pdf")
    sections = read_recipe(resolved).sections
    first = formats.read_all(VERSION_1 / "sample.puzzles.jsonl")[0]
    assert made_with(resolved)[0] == ("dominosa", 2, first.order, "easy", len(first.placed), ())
    [clues, _] = squares.read(VERSION_1 / "sample.figures.jsonl")
    assert squares.Figure(sections[2].figure) == clues.figure


def test_version_2_prints_as_it_was_saved(tmp_path):
    saved = VERSION_1.with_name("version-2")
    _, puzzles, resolved = write_book(saved / "book.resolved.toml", tmp_path / "book.pdf")
    assert records(puzzles) == records(saved / "book.puzzles.jsonl")
    assert made_with(resolved) == [("dominosa", 2, 3, "hard", 1, ())]


@pytest.mark.parametrize("markdown", ["true", "false"])
def test_no_ink_is_outside_the_least_margins(tmp_path, markdown):
    words = "*jiffy* *fjord* *off* jump *Staff* *if* *Elf* of *TV* " * 60
    recipe = f"""{SHORT}margin = 0.25
gutter = 0.375
lessons = false
markdown = {markdown}
introduction_title = "jÅÉ jj"
introduction = "{words if markdown == "true" else words.replace("*", "")}"
[[section]]
count = 1
order = 3
"""
    document = pypdfium2.PdfDocument(make(tmp_path, recipe)[0])
    scale = 8
    for number in (4, 5):
        picture = document[number - 1].render(scale, grayscale=True).to_pil()
        left, top, right, bottom = picture.point(lambda grey: grey < 128).getbbox()
        sides = left, picture.width - right
        inner, outer = sides if number % 2 else sides[::-1]
        assert inner >= 0.375 * 72 * scale
        assert min(outer, top, picture.height - bottom) >= 0.25 * 72 * scale


def test_each_volume_but_the_first_has_other_puzzles(made, tmp_path):
    one, two = (make(tmp_path, f"volume = {n}{RECIPE}", f"v{n}") for n in (1, 2))
    assert forms(one[1]) == forms(made / "book.puzzles.jsonl")
    assert forms(one[1]).isdisjoint(forms(two[1])) and "Volume 2" in page_texts(two[0])[0]


def page_texts(path):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(path)]


def test_the_counts_are_fitted_to_the_pages_in_proportion(tmp_path):
    sections = (f"[[section]]\norder = 4\nlevel = 'easy'\ncount = {n}\n" for n in (2, 1))
    book, _, resolved = make(tmp_path, "pages = 30\n" + "".join(sections))
    texts = page_texts(book)
    assert len(texts) == 30 and not any(text.startswith("Notes") for text in texts)
    first, second = (
        last - at + 1 for at, last in (s.numbers for s in read_recipe(resolved).sections)
    )
    assert abs(first - 2 * second) <= 2 and second > 10
    assert write_book(resolved, tmp_path / "again.pdf")[0].read_bytes() == book.read_bytes()


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ("pages = 121", "choose 120 or 122"),
        ("pages = 900", "pages: .* allows 828"),
        (SHORT + "pages = 8\n[[section]]\norder = 3", "pages: with one new puzzle in each"),
    ],
)
def test_a_length_that_cannot_be_had_is_refused(tmp_path, recipe, message):
    with pytest.raises(InputError, match=message):
        make(tmp_path, recipe)


def test_a_saved_book_that_comes_out_short_is_filled_with_notes(copy):
    resolved = copy / "book.resolved.toml"
    resolved.write_text(resolved.read_text().replace("per_page = 1", "per_page = 4"))
    with pytest.warns(UserWarning, match="are for notes"):
        assert len(page_texts(*write_book(resolved, copy / "book.pdf"))) == 24


def test_a_reprint_takes_the_saved_puzzles_and_levels_whatever_the_seed(copy):
    for name, old, new in (
        ("book.resolved.toml", "seed = 1", "seed = 2"),
        ("book.puzzles.jsonl", '"medium"', '"expert"'),
    ):
        (copy / name).write_text((copy / name).read_text().replace(old, new))
    _, puzzles, _ = write_book(copy / "book.resolved.toml", copy / "again.pdf")
    assert records(puzzles) == records(copy / "book.puzzles.jsonl")


def test_a_resolved_recipe_reprints_without_touching_its_files(copy):
    before = contents_of(copy)
    (copy / "book.pdf").unlink()
    assert write_book(copy / "book.resolved.toml", copy / "book.pdf") == [copy / "book.pdf"]
    assert contents_of(copy) == before
    write_book(copy / "book.resolved.toml", copy / "again.pdf")
    assert (copy / "again.pdf").read_bytes() == before["book.pdf"]


def test_version_1_still_prints_as_it_was_saved(tmp_path):
    book, *_ = write_book(VERSION_1 / "sample.resolved.toml", tmp_path / "sample.pdf")
    for name in ("sample.puzzles.jsonl", "sample.figures.jsonl"):
        for old, new in zip(records(VERSION_1 / name), records(tmp_path / name), strict=True):
            assert all(new[key] == old[key] for key in old.keys() - {"version"})
    first = next(page for page in read_pdf(book) if "Answer on page" in page.text)
    assert first.text.startswith("1 Easy")
    assert first.grids()[0] == seen(records(VERSION_1 / "sample.puzzles.jsonl")[0], "placed")


def test_a_book_of_the_second_release_still_prints_and_is_seen_to_be_unedited(tmp_path):
    folder = shutil.copytree(VERSION_1.with_name("release-2"), tmp_path / "book")
    book, _, puzzles, *_ = write_book(folder / "b.resolved.toml", folder / "c.pdf", cover=True)
    assert records(puzzles) == records(folder / "b.puzzles.jsonl")
    assert read_pdf(book)[2].text.startswith("Inside How to play")
    write_book(folder / "c.resolved.toml", folder / "b.pdf")
    assert not list(folder.glob("*-old*"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda lines: lines[1:], "no puzzle number 1"),
        (lambda lines: [lines[0][:40]], "line 1 is not a puzzle"),
        (lambda lines: [lines[0].replace('"solution"', '"other"')], "saved answer is wrong"),
        (lambda lines: [lines[0].replace('"version":1', '"version":9')], "upgrade dominosa"),
    ],
)
def test_damaged_saved_puzzles_are_refused(copy, change, message):
    path = copy / "book.puzzles.jsonl"
    path.write_text("\n".join(change(path.read_text().splitlines())))
    with pytest.raises(InputError, match=rf"book\.puzzles\.jsonl.*{message}"):
        write_book(copy / "book.resolved.toml", copy / "again.pdf")


@pytest.mark.parametrize("earlier", ["book.pdf", "book.resolved.toml", "book.puzzles.jsonl"])
def test_a_second_volume_from_the_same_seed_shares_no_puzzle(copy, earlier):
    make(copy, RECIPE, "two", exclude=[copy / earlier])
    assert len(forms(copy / "book.puzzles.jsonl") | forms(copy / "two.puzzles.jsonl")) == 22


@pytest.mark.parametrize(
    ("recipe", "exclude"),
    [(RECIPE, ["book.pdf"]), (SHORT + "[[section]]\nfiles = 'book.puzzles.jsonl'", [])],
)
def test_a_book_never_replaces_what_it_reads(copy, recipe, exclude):
    (copy / "book.toml").write_text(recipe)
    before = contents_of(copy)
    with pytest.raises(InputError, match="also an input"):
        make(copy, recipe, exclude=[copy / name for name in exclude])
    assert contents_of(copy) == before


def test_a_recipe_with_the_resolved_name_is_not_replaced(tmp_path):
    (recipe := tmp_path / "book.resolved.toml").write_text(RECIPE)
    with pytest.raises(InputError, match="also an input"):
        write_book(recipe, tmp_path / "book.pdf")


def test_puzzles_from_files_are_sorted_and_repeats_left_out(made, tmp_path):
    puzzles = formats.read_all(made / "book.puzzles.jsonl")
    mirrored = replace(puzzles[-1], grid=puzzles[-1].grid[::-1])
    dominosa.write([formats.parse(MULTIPLE), *puzzles[::-1], mirrored], tmp_path / "mine.jsonl")
    with pytest.warns(UserWarning) as caught:
        make(tmp_path, SHORT + "[[section]]\nfiles = ['mine.jsonl']")
    assert "#13: left out" in str(caught[0].message)
    assert "#1: it has more than one solution" in str(caught[1].message)
    levels = [record["level"] for record in records(tmp_path / "book.puzzles.jsonl")]
    assert levels == ["easy"] * 6 + ["medium"] * 5 + [None]


def test_a_puzzle_without_a_solution_stops_the_book(tmp_path):
    (tmp_path / "bad.txt").write_text(IMPOSSIBLE)
    with pytest.raises(NoSolutionError, match=r"section 1: .*bad\.txt has no solution"):
        make(tmp_path, SHORT + "[[section]]\nfiles = 'bad.txt'")


def test_a_breach_is_met_before_any_puzzle_is_made(tmp_path):
    with pytest.raises(InputError, match="allows 828"):
        make(tmp_path, "[[section]]\ncount = 830\nper_page = 1", time_limit=0)


def test_square_figures_make_a_section_and_can_be_read_from_its_file(tmp_path):
    recipe = SHORT + "lessons = false\n[[section]]\nkind = 'squares'\nfigure = '5,4,5'\ncount = 1"
    book, figures, _ = make(tmp_path, recipe)
    [puzzle] = squares.read(figures)
    pages = read_pdf(book)
    assert pages[5].grids() == [Seen(puzzle.shown, puzzle.clues.dominoes)]
    assert pages[7].answers() == [seen(records(figures)[0], "solution")]
    _, others, _ = make(tmp_path, recipe, "two", exclude=[book])
    assert squares.read(others) != [puzzle]
    _, copied, _ = make(
        tmp_path, SHORT + f"[[section]]\nkind = 'squares'\nfiles = '{figures}'", "3"
    )
    assert squares.read(copied) == [puzzle]


def test_a_figure_that_runs_out_of_puzzles_says_so(tmp_path):
    with pytest.raises(GaveUpError, match="section 1: found only"):
        make(tmp_path, SHORT + "[[section]]\nkind = 'challenges'\nfigure = 'tiny'")


def test_small_grids_never_repeat_and_say_when_they_run_out(tmp_path):
    section = "[[section]]\norder = 2\nlevel = 'easy'\ncount = 12\n"
    _, puzzles, _ = make(tmp_path, SHORT + 2 * section)
    assert len(forms(puzzles)) == 24
    with pytest.raises(GaveUpError, match=r"section \d: found only \d+ different puzzle"):
        make(tmp_path, SHORT + 9 * "[[section]]\norder = 1\nlevel = 'easy'\ncount = 1\n")


def test_workers_make_the_same_book(tmp_path):
    recipe = SHORT + 6 * "[[section]]\norder = 3\nlevel = 'easy'\ncount = 1\n"
    alone, shared = (make(tmp_path, recipe, f"jobs-{jobs}", jobs=jobs)[0] for jobs in (1, 2))
    assert alone.read_bytes() == shared.read_bytes()


def test_a_second_volume_of_figures_repeats_none_of_the_first(tmp_path):
    recipe = SHORT + "[[section]]\nkind = 'squares'\nfigure = 'classic'\ncount = 2"
    make(tmp_path, recipe, "one")
    make(tmp_path, recipe, "two", exclude=tmp_path / "one.pdf")
    volumes = [squares.read(tmp_path / f"{name}.figures.jsonl") for name in ("one", "two")]
    assert len({*volumes[0], *volumes[1]}) == 4


def test_an_excluded_grid_may_look_like_a_figure(tmp_path):
    dominosa.write(generate(shape=["#" * 14] * 4, seed=1), tmp_path / "wide.txt")
    with pytest.raises(InputError, match="is excluded"), pytest.warns(UserWarning):
        make(tmp_path, SHORT + "exclude = 'wide.txt'\n[[section]]\nfiles = 'wide.txt'")


def test_givens_keep_the_level_or_the_true_one_is_printed(tmp_path):
    section = "[[section]]\ncount = 2\nlevel = 'hard'\ngivens = 3\n"
    _, puzzles, _ = make(tmp_path, SHORT + section)
    assert [grade(one, from_position=True).level for one in formats.read_all(puzzles)] == [
        "hard"
    ] * 2
    with pytest.warns(UserWarning, match="the givens make 2 of 2 puzzles easier"):
        _, eased, _ = make(tmp_path, SHORT + f"[[section]]\nfiles = '{puzzles}'\ngivens = 20", "b")
    assert [(one["level"], len(one["placed"])) for one in records(eased)] == [("easy", 23)] * 2


def test_a_section_takes_tiles_and_a_shape(tmp_path):
    (tmp_path / "ring.txt").write_text("####\n#..#\n#..#\n####")
    keys = "tiles = '0..2 x2'", "shape = 'ring.txt'", 'shape = "##..\\n####"'
    sections = "".join(f"[[section]]\ncount = 1\nlevel = 'easy'\n{key}\n" for key in keys)
    book, puzzles, _ = make(tmp_path, SHORT + sections)
    found = [(str(one.tiles), one.height, one.width) for one in formats.read_all(puzzles)]
    assert found == [("0..2 x2", 4, 6), ("0..2", 4, 4), ("0..1", 2, 4)]
    [opening] = (page.text for page in read_pdf(book) if "exactly 2 times" in page.text)
    assert "Puzzle 1 " in opening and "exactly once" not in opening


def test_a_shortfall_is_told_against_the_count_asked_for(tmp_path):
    with pytest.raises(GaveUpError, match="of the 200 asked for"):
        make(tmp_path, SHORT + "[[section]]\norder = 1\nlevel = 'easy'\ncount = 200")


def test_square_figures_have_their_level_and_rise_in_score(tmp_path):
    section = "[[section]]\nkind = 'squares'\nlevel = 'easy'\ncount = 3"
    book, figures, _ = make(tmp_path, SHORT + section)
    saved = records(figures)
    assert {one["level"] for one in saved} == {"easy"}
    assert [one["score"] for one in saved] == sorted(one["score"] for one in saved)
    assert "A double in the corner" in read_pdf(book)[4].text


def test_own_wording_and_a_cover_are_saved_and_print_again(tmp_path):
    (wording := tmp_path / "mine.toml").write_text("[book]\ncontents = 'Inside'")
    recipe = SHORT + "lang = 'mine.toml'\n[[section]]\ncount = 1\norder = 3"
    book, cover, _, saved, resolved = make(tmp_path, recipe, cover=True)
    assert (cover.name, saved.name) == ("book.cover.pdf", "book.lang.toml")
    assert read_pdf(book)[2].text.startswith("Inside How to play")
    wording.unlink()
    again = write_book(resolved, tmp_path / "again.pdf", cover=True)
    assert [path.read_bytes() for path in again[:2]] == [book.read_bytes(), cover.read_bytes()]
    with pytest.warns(UserWarning, match=r"earlier run.*book\.cover\.pdf"):
        write_book(resolved, book)


def test_drawing_a_book_obeys_the_time_limit(copy):
    with pytest.raises(TimeLimitError):
        write_book(copy / "book.resolved.toml", copy / "late.pdf", time_limit=0)
    assert not (copy / "late.pdf").exists()


def test_a_name_that_a_recipe_cannot_hold_is_refused(tmp_path):
    with pytest.raises(InputError, match="choose a name in UTF-8"):
        make(tmp_path, SHORT + "[[section]]\ncount = 1\norder = 3", "\udcff")
