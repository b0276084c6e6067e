"""Covers, read back from their PDF. The measures are those of the printer's rules, in inches."""

import io

import numpy as np
import pdfplumber
import pypdfium2
import pytest
from PIL import Image, ImageCms

from dominosa.books.cover import draw_cover
from dominosa.books.cover_art import draw_art, palette_of
from dominosa.books.interior import lay_out
from dominosa.books.photos import fitted_photo
from dominosa.books.recipe import COVER_COLOURS, Recipe, Section
from dominosa.core.errors import InputError
from dominosa.render.options import Sheet
from dominosa.render.pdf import to_pdf
from dominosa.render.shapes import Size, Text, flattened
from dominosa.render.sheets import style_of
from tests.render.reading import Page
from tests.render.samples import items

DPI = 150
PAGE = {"white": 0.002252, "cream": 0.0025}


class Cover:
    def __init__(self, count=4, order=3, **settings):
        self.recipe = Recipe(
            sections=(Section(),), per_page=1, lessons=False, print_on_demand=False, **settings
        )
        interior = lay_out(self.recipe, [items(order) * count])
        self.warnings, self.pages = [], len(interior)
        drawing = draw_cover(self.recipe, interior, self.warnings.append)
        self.data = to_pdf([drawing], interior.style.typeface)
        [self.page] = pdfplumber.open(io.BytesIO(self.data)).pages
        self.spine = self.pages * PAGE[self.recipe.paper]
        self.width, self.height = map(float, self.recipe.trim.split("x"))

    def is_plain(self, left, top, right, bottom):
        """Whether a box, measured from the back's trimmed corner, shows only the background."""
        if not hasattr(self, "pixels"):
            self.pixels = np.array(pypdfium2.PdfDocument(self.data)[0].render(DPI / 72).to_pil())
        x, y = (int(np.ceil((at + 0.125) * DPI)) for at in (left, top))
        to_x, to_y = (int((at + 0.125) * DPI) for at in (right, bottom))
        return (self.pixels[y:to_y, x:to_x] == self.pixels[1, 1]).all()

    def text(self, left, right):
        chars = self.page.chars
        return "".join(c["text"] for c in chars if left < (c["x0"] + c["x1"]) / 144 - 0.125 < right)

    @property
    def spine_text(self):
        return self.text(self.width, self.width + self.spine)


LONG = {
    "title": "Ein überaus langer Titel für ein Rätselbuch, der kaum ein Ende findet",
    "subtitle": "und ein Untertitel, der ihm darin in gar nichts nachsteht, ganz im Gegenteil",
    "author": "Jemand mit einem langen Namen und jemand anderes",
    "publisher": "Ein Verlag mit langem Namen",
    "back_text": "Wort für Wort. " * 45,
    "lang": "de",
}


@pytest.mark.parametrize(
    "settings",
    [
        {"count": 150, "author": "Ągy"},
        {"count": 100, "paper": "cream", "trim": "8.5x11", "order": 12, "cover_colour": "#f0e0d0"},
        {"count": 300, "trim": "5x8", **LONG},
        {"trim": "8.25x6", "large_print": True, "order": 1, "lang": "pl"},
        {"trim": "4x6", "margin": 0.25, "title": ""},
    ],
)
def test_size_fonts_and_clear_areas(settings):
    cover = Cover(**settings)
    width, height, spine = cover.width, cover.height, cover.spine
    right = 2 * width + spine
    assert cover.page.width / 72 == pytest.approx(right + 0.25, abs=0.001)
    assert cover.page.height / 72 == pytest.approx(height + 0.25)
    assert all(Page(cover.page).fonts) and b"/ExtGState" not in cover.data
    assert cover.is_plain(width - 2.25, height - 1.45, width - 0.25, height - 0.25)
    for top, bottom in ((-0.125, 0.25), (height - 0.25, height + 0.125)):
        assert cover.is_plain(-0.125, top, right + 0.125, bottom)
    folds = (width - 0.25, width + 0.0625), (width + spine - 0.0625, width + spine + 0.25)
    for start, end in ((-0.125, 0.25), *folds, (right - 0.25, right + 0.125)):
        assert cover.is_plain(start, 0, end, height)
    assert not cover.is_plain(width + spine, height / 2, right, 0.8 * height)


def test_each_side_has_its_words():
    cover = Cover(150, title="A & B", author="Ann", back_text="Buy me.", publisher="Press")
    back, front = cover.text(0, 6), cover.text(6 + cover.spine, 13)
    assert all(words in back for words in ("A & B", "Buy me.", "Puzzles 1", "Press"))
    assert all(words in front for words in ("A & B", "Ann", "150puzzles", "EASY"))
    assert cover.spine_text == "A & BAnn"


@pytest.mark.parametrize(("count", "pages", "text"), [(66, 78, ""), (78, 92, "HAPPY")])
def test_a_thin_spine_has_capitals_or_nothing(count, pages, text):
    cover = Cover(count, title="Happy")
    assert (cover.pages, cover.spine_text) == (pages, text)


def test_each_colour_is_its_own():
    covers = [Cover(1, order=1, cover_colour=name) for name in list(COVER_COLOURS)[::3]]
    assert len({cover.page.rects[0]["non_stroking_color"] for cover in covers}) == 3


def test_an_image_is_whole_and_opaque_and_a_coarse_one_is_warned_of(tmp_path):
    Image.new("RGBA", (300, 100), (255, 0, 0, 128)).save(path := tmp_path / "mine.png")
    cover = Cover(cover_image=str(path))
    [image] = cover.page.images
    assert image["width"] == pytest.approx(3 * image["height"], abs=0.1)
    assert image["x0"] > 72 * (6.375 + cover.spine) and image["x1"] < cover.page.width - 27
    assert b"/SMask" not in cover.data
    assert "prints at 59 dpi" in cover.warnings[0]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"back_text": "word " * 900}, "^back_text: .* shorten it"),
        ({"back_text": "数"}, r"^back_text: .*U\+6570"),
        ({"cover_image": "missing.png"}, "^cover_image: missing.png: cannot read it"),
        ({"cover_image": __file__}, "cannot read this image"),
    ],
)
def test_refusals_name_their_key(settings, message):
    with pytest.raises(InputError, match=message):
        Cover(**settings)


def test_a_long_title_on_the_back_wraps_and_stays_larger_than_the_text():
    cover = Cover(title="Zany dominoes to take along with you wherever you go", back_text="Quiet")
    back = cover.page.crop((0, 0, cover.page.width / 2, cover.page.height))
    title, text = (next(c["size"] for c in back.chars if c["text"] == one) for one in "ZQ")
    assert title > 1.4 * text


def test_a_volume_is_on_the_front_and_the_spine():
    cover = Cover(count=110, volume=3, lang="de")
    assert "Band 3" in cover.spine_text and "Band 3" in cover.text(6.5, 13)


def test_the_accent_can_be_chosen():
    inks = {char["non_stroking_color"] for char in Cover(cover_accent="#00FF00").page.chars}
    assert (0, 1, 0) in inks
    with pytest.raises(InputError, match=r"^cover_accent: must be navy"):
        Recipe(cover_accent="pink")


def test_the_badge_s_number_keeps_its_size():
    def size(count):
        art = draw_art(items(3) * count, Size(300, 300), palette_of("navy"), style_of(Sheet()))
        badge = art.shapes[-1].placed.drawing
        return max(shape.size for _, _, shape in flattened(badge) if isinstance(shape, Text))

    assert size(1000) == pytest.approx(size(90))


def printed_colour(image, path, **saved):
    image.save(path, **saved)
    photo = fitted_photo(str(path), Size(2, 2), (0, 0, 0), print)
    return Image.open(io.BytesIO(photo.jpeg)).getpixel((0, 0))


def test_sixteen_bits_of_grey_keep_their_shade(tmp_path):
    grey = Image.new("I;16", (16, 16), 100 * 257)
    assert printed_colour(grey, tmp_path / "a.png") == pytest.approx((100, 100, 100), abs=2)


@pytest.mark.parametrize("is_sound", [True, False])
def test_a_colour_profile_is_applied_unless_it_is_damaged(tmp_path, is_sound):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    red, profile = Image.new("RGB", (16, 16), (200, 0, 0)), swapped if is_sound else b"junk"
    shown = printed_colour(red, tmp_path / "a.png", icc_profile=profile)
    assert shown == pytest.approx((0, 0, 200) if is_sound else (200, 0, 0), abs=4)
