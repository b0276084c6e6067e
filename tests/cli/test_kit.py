"""Cut-out tiles and rules cards."""

from pathlib import Path

import pytest

from dominosa.actions.kit import pages_of, picture_svg, render_kit
from dominosa.core.phrases import language_codes
from dominosa.core.tiles import TileSet
from dominosa.core.wording import load_language
from dominosa.games.rules import RULES
from dominosa.render.options import Sheet
from dominosa.render.shapes import Text, flattened
from dominosa.render.sheets import style_of
from tests.render.geometry import check_page
from tests.render.reading import read_pdf


def test_the_whole_kit_is_the_tiles_and_a_page_for_each_game(run):
    assert run("kit", "-o", "kit.pdf").stderr == "wrote kit.pdf\n"
    tiles, *cards = read_pdf(Path("kit.pdf"))
    assert sum(mark["fill"] for mark in tiles.marks if mark["object_type"] == "curve") == 168
    assert len(cards) == len(RULES) and "Players 2 3 4 Tiles each 8 7 5" in cards[0].text


def test_tiles_are_as_large_as_the_cells_of_a_full_size_sheet(run):
    run("kit", "tiles", "--tiles", "0..4 x2", "--digits", "--tile-mm", 30, "-o", "a.pdf")
    pages = read_pdf(Path("a.pdf"))
    cuts = [mark for page in pages for mark in page.marks if mark["object_type"] == "rect"]
    assert [(round(cut["width"]), round(cut["height"])) for cut in cuts] == [(85, 170)] * 30
    numbers = [int(word) for page in pages for word in page.text.split("%).")[1].split()]
    assert list(zip(numbers[::2], numbers[1::2], strict=True)) == list(TileSet.parse("0..4 x2"))


@pytest.mark.parametrize("code", language_codes())
def test_a_card_holds_every_rule_on_one_page(code):
    sheet = Sheet(lang=code, paper="letter")
    for name, game in RULES.items():
        [page] = pages_of(name, TileSet.full(6), sheet)
        check_page(page, style_of(sheet).typeface, [36] * 4, smallest_text=10)
        text = " ".join(shape.text for _, _, shape in flattened(page) if isinstance(shape, Text))
        for rule in (*game.text, *game.rulings):
            assert (load_language(code).tell(rule) in text) == (rule not in game.for_programs)


def test_each_card_has_its_own_picture_and_no_ruling_for_programs(run):
    assert len({picture_svg(game, Sheet()) for game in RULES}) == len(RULES)
    run("kit", *RULES, "-o", "cards.pdf")
    cards = dict(zip(RULES, read_pdf(Path("cards.pdf")), strict=True))
    assert "0 + 5 = 2 + 3" in cards["pairs"].text and "11 + 5 = 16" in cards["italian"].text
    assert not any("listed first" in card.text or "40" in card.text for card in cards.values())


def test_a_kit_is_made_as_named_bytes(tmp_path):
    files = render_kit(["tiles", "pairs"], TileSet.full(3), tmp_path / "a.svg", Sheet())
    assert [path.name for path in files] == ["a-1.svg", "a-2.svg"]
    assert all(data.startswith(b"<svg") for data in files.values())
    assert not list(tmp_path.iterdir())


def test_a_kit_is_a_drawing(run):
    result = run("kit", "-o", "kit.txt")
    assert result.exit_code == 2 and "end the name in .pdf" in result.stderr
