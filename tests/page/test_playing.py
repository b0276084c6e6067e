"""The page in a browser, but for its hints."""

import io
import json
from dataclasses import replace

import pdfplumber
import pytest

from dominosa import Puzzle, squares
from dominosa.formats import read_entries
from dominosa.squares.figure import links
from tests.oracle import brute_force
from tests.page.browsing import (
    Finger,
    Keyboard,
    Mouse,
    cells_in,
    domino,
    is_solved,
    marks_on,
    message,
    middle,
    name,
    press,
    solve_by_hints,
    wall,
)
from tests.page.samples import CHALLENGE, CLASSIC, CLUED, SMALL, SOLUTION, WRONG


def moves_of(subject):
    """The calls to a hand that solve it, each with the mark that it makes."""
    if subject is SMALL:
        return [("lay", [slot], domino(slot)) for slot in SOLUTION]
    layout = CLUED.answer
    numbers = layout.numbers if subject is not CLUED.figure else [2 - n for n in layout.numbers]
    pins = zip(layout.figure.squares, numbers, strict=True)
    return [("write", [cell, n], f"{name(cell)}={n}") for cell, n in pins] + [
        ("lay", [slot], domino(slot)) for slot in layout.dominoes
    ]


@pytest.mark.parametrize("kind_of_hand", [Mouse, Finger, Keyboard])
def test_each_kind_is_played_to_the_end_with_a_reload_half_way(visit, kind_of_hand):
    subjects = [SMALL, CLUED, CHALLENGE, CLUED.figure]
    page = visit(*subjects, options=kind_of_hand.options)
    hand = kind_of_hand(page)
    hand.wall(WRONG[0])
    assert marks_on(page) == {wall(WRONG[0])}
    for subject in subjects:
        moves = [move for move in moves_of(subject) if move[2] not in marks_on(page)]
        for index, (method, arguments, _) in enumerate(moves):
            if index == len(moves) // 2:
                before = marks_on(page)
                page.reload()
                assert marks_on(page) == before and not is_solved(page)
            getattr(hand, method)(*arguments)
        assert marks_on(page) == {mark for *_, mark in moves_of(subject)} and is_solved(page)
        if subject is not subjects[-1]:
            page.press("[name=onward]", "Enter")
    assert page.is_hidden("[name=onward]")


def test_moves_and_taking_them_back(visit):
    page = visit(replace(SMALL, placed=SOLUTION[:1], walls=WRONG[-1:]), givens=1)
    hand, start = Mouse(page), marks_on(page)
    [given] = start - {domino(SOLUTION[0]), wall(WRONG[-1])}
    hand.tap(middle(page, *cells_in(given)))
    assert marks_on(page) == start and message(page) == "That cannot be changed."
    hand.tap(middle(page, SOLUTION[0][0]))
    assert marks_on(page) == start - {domino(SOLUTION[0])}
    for cell in SOLUTION[0]:
        hand.tap(middle(page, cell))
    assert marks_on(page) == start
    assert page.text_content(".voice") == f"Added: 1-1 on {domino(SOLUTION[0])}."
    assert (
        page.get_attribute("[data-cell=r1c1]", "aria-label")
        == "Row 1, column 1: 1, domino with r1c2"
    )
    page.keyboard.press("Control+z")
    assert marks_on(page) == start - {domino(SOLUTION[0])}
    press(page, "redo")
    assert marks_on(page) == start


def test_tile_list_and_highlights(visit):
    twins = [((2, 0), (2, 1)), ((2, 2), (2, 3))]
    page = visit(replace(SMALL, placed=twins[:1]))

    def label(tile):
        return page.get_attribute(f'[data-tile="{tile}"]', "aria-label")

    def lit():
        buttons = ".numbers [aria-pressed=true]"
        return "".join(page.locator(buttons).all_text_contents()), page.locator(
            ".board .lit"
        ).count()

    assert (label("0-0"), label("2-2")) == ("0-0, laid", "2-2, still to place: 1")
    Mouse(page).lay(twins[1])
    assert label("0-0") == "0-0, laid too often" and page.locator(".board .clashes").count() == 2
    page.click('[data-tile="1-1"]')
    places = "r1c1-r1c2, r1c2-r1c3 or r1c3-r2c3"
    assert message(page) == f"1-1 can still go on {places}."
    assert page.locator(".ghost").count() == 3
    for key, expected in [("0", ("0", 4)), ("1", ("01", 8)), ("2", ("12", 8)), ("1", ("2", 4))]:
        page.keyboard.press(key)
        assert lit() == expected


def test_a_contest_has_no_answer_yet_knows_any_solution(visit):
    twofold = Puzzle([[0, 0, 0], [1, 1, 1]])
    fenced = replace(SMALL, walls=WRONG)
    partial = Puzzle([[0, 1, None, 2, 2]], "0..2 partial", placed="r1c1-r1c2 r1c4-r1c5")
    solved = [replace(twofold, placed=one) for one in brute_force(twofold)]
    doubled = replace(twofold, placed="r1c1-r2c1 r1c2-r2c2 r1c3-r2c3")
    page = visit(SMALL, doubled, fenced, partial, CLUED.answer, *solved, answers="none")
    puzzles = json.loads(page.text_content("#data"))["puzzles"]
    assert domino(SOLUTION[0]) not in json.dumps(puzzles[0])
    assert page.is_hidden("[name=hint]") and page.is_hidden("[name=check]")
    for expected in [False, False, True, True, True, True, True]:
        assert is_solved(page) == expected
        page.keyboard.press("n")


def test_crossing_out_and_conditions_in_a_figure(visit):
    figure, (corner, number) = CLUED.figure, ((2, 0), CLUED.answer.numbers[1])
    page = visit(CLUED, squares.CluePuzzle(figure, squares.Conditions(off_rim=[1])))
    hand, start = Mouse(page), marks_on(page)
    press(page, "wall_tool")
    hand.write(corner, number)
    assert marks_on(page) - start == {f"r3c1≠{number}"}
    press(page, "check")
    assert message(page).startswith(f"It is wrong to cross out {number}")
    page.keyboard.press("Backspace")
    assert marks_on(page) == start
    page.keyboard.press("n")
    hand.write(corner, 1)
    assert "r3c1=1" not in marks_on(page) and "cannot be changed" in message(page)


def test_the_copied_text_reads_back(visit, tmp_path):
    grid = Puzzle(
        [[0, 1, None], [1, 1, 2], [None, None, 2]],
        "0-1 1-1 2-2",
        title='"a"\nb',
        placed="r1c1-r1c2",
    )
    figure = replace(
        CHALLENGE,
        progress=squares.Progress({(2, 2): 1}, CLUED.answer.dominoes[:1], [((3, 1), (3, 2))]),
    )
    copy = "navigator.clipboard.writeText = async (text) => { window.copied = text }"
    page = visit(replace(SMALL, placed=SOLUTION[:2]), grid, figure, script=copy)
    found = []
    for _ in range(3):
        press(page, "copy")
        (tmp_path / "copy.txt").write_text(page.evaluate("copied"))
        found += [entry.subject for _, entry in read_entries(tmp_path / "copy.txt")]
        page.keyboard.press("n")
    assert found[:2] == [replace(SMALL, placed=SOLUTION[:2]), grid]
    assert replace(found[2], answer=figure.answer) == figure


def test_a_sandboxed_frame_has_no_storage_and_text_stays_text(visit):
    title = "</script><b>{data}<!--"
    frame = visit(
        replace(SMALL, title=title), title=title, framed="sandbox=allow-scripts height=700"
    )
    assert frame.text_content("h1") == frame.text_content(".title") == frame.title() == title
    for _ in range(3):
        frame.press("[name=hint]", "Enter")
    assert len(marks_on(frame)) == 1
    frame.click("[name=help]")
    frame.click("dialog .primary")
    assert frame.is_hidden("dialog")


def test_a_written_blank_shows_among_pips(visit):
    page = visit(CLUED.figure, pips=True)
    Keyboard(page).write((0, 1), 0)
    assert (page.text_content("[data-cell=r1c2]"), page.text_content("[data-cell=r3c1]")) == (
        "0",
        "",
    )


def test_a_layout_opens_finished_and_starts_again_as_its_figure(visit):
    page = visit(CLUED.answer)
    assert is_solved(page)
    press(page, "restart", "agree")
    assert marks_on(page) == set()
    for _ in range(3 * 9):
        page.keyboard.press("h")
    assert is_solved(page)


def test_check_finds_a_wrong_wall_under_a_domino(visit):
    page = visit(replace(SMALL, walls=SOLUTION[:1]))
    Mouse(page).lay(((0, 0), (1, 0)))
    assert wall(SOLUTION[0]) not in marks_on(page)
    press(page, "check")
    assert f"The wall across {domino(SOLUTION[0])} is wrong." in message(page)


def test_a_nudge_towards_a_tile_marks_its_numbers(visit):
    page = visit(CLASSIC)
    while "where" not in message(page):
        page.keyboard.press("h")
    numbers = set(page.locator(".board .lit").all_text_contents())
    assert numbers == set(page.text_content(".named-tile").split("-"))


def test_numbers_and_walls_solve_a_figure(visit):
    layout = CLUED.answer
    walls = [slot for slot in links(CLUED.figure) if slot not in layout.dominoes]
    *numbers, last = zip(layout.figure.squares, layout.numbers, strict=True)
    bare = squares.CluePuzzle(CLUED.figure, squares.Conditions())
    page = visit(replace(bare, progress=squares.Progress(numbers, (), walls)))
    assert not is_solved(page)
    Mouse(page).write(*last)
    assert is_solved(page)


def test_two_digits_make_one_number_only_in_one_square(visit):
    figure = squares.lay_out("grand").figure
    page = visit(figure, answers="none")
    hand, (one, other, third) = Mouse(page), figure.squares[:3]
    for square, digits in ((one, "1"), (other, "0"), (third, "10")):
        hand.tap(middle(page, square))
        page.keyboard.type(digits)
    assert marks_on(page) == {f"{name(one)}=1", f"{name(other)}=0", f"{name(third)}=10"}


def test_undo_on_a_cyrillic_layout(visit):
    page = visit(SMALL)
    Mouse(page).lay(SOLUTION[0])
    page.dispatch_event("body", "keydown", {"key": "я", "code": "KeyZ", "ctrlKey": True})
    assert not marks_on(page)


def test_the_picker_marks_progress_and_gives_the_keys_back(visit):
    page = visit(SMALL, CLUED)
    Mouse(page).lay(SOLUTION[0])
    press(page, "choose")
    assert page.get_attribute('[data-address="1"]', "aria-label").endswith("in progress")
    page.click('[data-address="2"]')
    page.keyboard.press("h")
    assert message(page).startswith("Look at") and page.url.endswith("#2")
    solve_by_hints(page)
    press(page, "onward")
    solve_by_hints(page)
    assert "All puzzles solved" in page.text_content(".score")
    press(page, "choose")
    assert page.text_content(".summary") == "Solved: 2 of 2"


def test_the_help_tells_only_of_what_the_page_has(visit):
    words = ["Hint", "Next puzzle", "in the list", "square"]
    for page, expected in [
        (visit(CLUED, SMALL), words),
        (visit(SMALL, answers="none", checklist=False), []),
    ]:
        press(page, "help")
        assert [word for word in words if word in page.text_content("dialog")] == expected


def test_a_challenge_in_pips_states_its_condition(visit):
    page = visit(CHALLENGE, pips=True)
    assert page.text_content(".caption") == CHALLENGE.text
    assert page.text_content('[data-number="0"] svg') == "0"


def test_without_scripts_the_grids_show_with_a_notice(visit):
    page = visit(SMALL, CLUED, options={"java_script_enabled": False})
    assert "from a website" in page.inner_text("[data-tone]")
    grid, figure = (table.inner_text().split() for table in page.locator("table").all())
    assert grid == [str(number) for row in SMALL.grid for number in row]
    assert sorted(figure) == sorted(4 * [str(number) for _, number in CLUED.clues.pins])


def test_a_page_prints_on_one_sheet_without_its_buttons(visit):
    page = visit(CLASSIC, options={"color_scheme": "dark"})
    with pdfplumber.open(io.BytesIO(page.pdf())) as printed:
        [text] = (sheet.extract_text() for sheet in printed.pages)
    assert "rubbed away" in text and "Tiles" in text and "Undo" not in text


def test_the_cells_of_a_theme_are_tinted(visit):
    page = visit(replace(SMALL, tinted=[(0, 1), (0, 2)]))
    tint, board = (
        page.locator(f".board {part}").first.bounding_box() for part in (".shaded", ".paper")
    )
    cell = board["width"] / SMALL.width
    place = tint["x"] - board["x"], tint["y"] - board["y"], tint["width"], tint["height"]
    assert place == pytest.approx((cell, 0, 2 * cell, cell), abs=1)
