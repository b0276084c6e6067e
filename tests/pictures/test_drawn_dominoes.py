import pytest
from PIL import Image, ImageDraw

from benchmarks.marks import FAMILIAR, STRANGE, marked
from benchmarks.photos import photo
from dominosa import Puzzle
from tests.pictures.drawing import answer, clearly_read, encoded, found_in, puzzle, screenshot

GRID, CELL = puzzle().grid, 44
STYLES = FAMILIAR | STRANGE
SOME = answer()[::4]


def with_marks(slots, style, **look):
    return marked(screenshot(GRID, cell=CELL, **look), CELL + CELL * 1j, CELL, slots, style, seed=1)


@pytest.mark.parametrize("style", ["filled", "outlined", "walled"])
@pytest.mark.parametrize("count", [5, 28])
def test_dominoes_become_progress(style, count):
    laid = answer()[:count]
    [read] = clearly_read(screenshot(GRID, laid=laid, style=style, ruled=style == "walled"))
    assert read == Puzzle(GRID, placed=laid)


@pytest.mark.parametrize("name", STYLES)
def test_styles_that_the_reader_did_not_learn_from(name):
    [entry] = found_in(with_marks(SOME, STYLES[name], ruled=len(name) % 2))
    assert entry.puzzle.grid == GRID
    assert set(entry.puzzle.placed) <= set(SOME)
    assert len(entry.puzzle.placed) >= len(SOME) - 1


@pytest.mark.parametrize("name", ["pencil oval", "joining stroke", "highlighter"])
def test_marks_in_photos(name):
    data, shown = photo(3, style=STYLES[name])
    assert [entry.puzzle for entry in found_in(data)] == [shown]


@pytest.mark.parametrize("ruled", [False, True])
def test_strokes_may_cross_every_number(ruled):
    [entry] = found_in(with_marks(answer(), STYLES["stroke through the numbers"], ruled=ruled))
    assert entry.puzzle == Puzzle(GRID, placed=answer())


def test_a_wrong_domino_is_read_as_it_lies():
    wrong = next(slot for slot in (((0, 0), (0, 1)), ((0, 0), (1, 0))) if slot not in answer())
    assert clearly_read(screenshot(GRID, laid=[wrong]))[0].placed == (wrong,)


@pytest.mark.parametrize("grey", [200, 230])
def test_a_faint_rule_is_no_domino(grey):
    picture = screenshot(GRID, cell=CELL, ruled=True)
    rule = 4 * CELL - 1, 3 * CELL + 1, 4 * CELL, 4 * CELL - 2
    ImageDraw.Draw(picture).rectangle(rule, (grey,) * 3)
    assert clearly_read(picture) == [puzzle()]


def test_a_mark_that_fades_gets_a_warning_before_it_is_lost():
    slot = (3, 3), (3, 4)
    bare, drawn = (with_marks(slots, STYLES["pencil oval"]) for slots in ([], [slot]))
    lost, seen = 0, 0.5
    for _ in range(8):
        [entry] = found_in(Image.blend(bare, drawn, strength := (lost + seen) / 2))
        if entry.doubts:
            break
        lost, seen = (lost, strength) if entry.puzzle.placed else (strength, seen)
    assert entry.picture.doubtful_slots == [slot]
    assert entry.doubts[0].startswith("hard to tell if a domino is drawn at r4c4-r4c5")


@pytest.mark.parametrize("count, words", [(0, "no dominoes"), (1, "1 domino"), (3, "3 dominoes")])
def test_a_hint_says_how_many_dominoes_it_saw(run, tmp_path, count, words):
    (tmp_path / "a.png").write_bytes(encoded(screenshot(GRID, laid=answer()[:count])))
    assert run("hint", "a.png").stdout.startswith(f"Saw {words} in the picture.\n")
