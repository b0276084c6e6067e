"""Looking for grids on the pages of a PDF: in the text first, and then in the pixels."""

import cmath
import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from dominosa.core.errors import InputError, LimitError
from dominosa.core.files import PDF_LOCK
from dominosa.core.limits import MAX_ORDER
from dominosa.core.messages import at
from dominosa.core.phrases import Number, Phrase
from dominosa.pictures.candidates import Guess
from dominosa.pictures.decoding import MAX_PIXELS, WORKING_PIXELS
from dominosa.pictures.found_grids import FoundGrid, FoundGrids
from dominosa.pictures.judge import Judge
from dominosa.pictures.lattice import Mark, find_lattices

MAX_PAGES = 1000

_PIXELS_PER_POINT = 2.8
_MOST_OBJECTS = 200_000
_DIGIT_PER_LINE = 0.6  # of their heights
_FEWEST_PATHS = 2  # a page of prose may have a rule
_NEXT_CHARACTER = 1.2  # from middle to middle, in widths


class Character(NamedTuple):
    """`direction` is the way that its line runs, and has length 1."""

    text: str
    centre: complex
    width: float
    height: float
    direction: complex


class Contents(NamedTuple):
    """`found` has the grids that were seen, and as JSON the puzzles of pages that we printed.

    `unseen` numbers the pages whose pixels should have been looked at too.
    """

    found: list[FoundGrid | str]
    unseen: list[int]


def read_pages(data: bytes, judge: Judge, sees_pixels: bool) -> Contents:
    try:
        with PDF_LOCK, closing(pdfium.PdfDocument(data)) as document:
            return _read_document(document, judge, sees_pixels)
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError(Phrase("picture.pdf_password")) from None
        raise InputError(Phrase("picture.pdf_damaged")) from None


def _read_document(document: pdfium.PdfDocument, judge: Judge, sees_pixels: bool) -> Contents:
    if len(document) > MAX_PAGES:
        raise LimitError(
            Phrase("picture.pdf_long", pages=Number(len(document)), most=Number(MAX_PAGES))
        )
    records = [page.own_records() for page in _pages(document)]
    has_records = any(records)  # a PDF of answers alone has none, and is looked at
    contents = Contents([], [])
    for index, own in enumerate(records):
        if has_records and own is not None:
            contents.found.extend(own)
            continue
        with closing(document[index]) as opened:
            _search_page(_Page(opened), index + 1, judge, sees_pixels, contents)
    return contents


def _pages(document: pdfium.PdfDocument) -> Iterator["_Page"]:
    for opened in document:
        with closing(opened):
            yield _Page(opened)


def _search_page(
    page: "_Page", number: int, judge: Judge, sees_pixels: bool, contents: Contents
) -> None:
    if page.is_lesson:
        return
    grids = FoundGrids(judge, page.picture)
    characters = list(page.characters())
    _search_text(characters, grids)
    if page.may_have_a_drawn_grid(grids.has_puzzle):
        if sees_pixels:
            from dominosa.pictures.image import search_image

            search_image(page.picture(), grids)
            grids.forget_words([one.centre for one in characters if one.text.isalpha()])
        elif not grids.has_puzzle:
            contents.unseen.append(number)
    place = Phrase("where.page", number=number)
    for grid in grids:
        doubts = tuple(at(place, doubt) for doubt in grid.doubts)
        contents.found.append(grid._replace(doubts=doubts))


class _Page:
    """A page, whose points are those of its picture."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page
        width, height = (max(1, side) for side in page.get_size())
        most = min(math.sqrt(WORKING_PIXELS / (width * height)), 10_000 / max(width, height))
        self._scale = min(_PIXELS_PER_POINT, most)
        self._picture: Image.Image | None = None

    def picture(self) -> Image.Image:
        if self._picture is None:
            self._check_images()
            with closing(self._page.render(self._scale)) as bitmap:
                self._picture = bitmap.to_pil().convert("RGB")
        return self._picture

    def _check_images(self) -> None:
        width, height = ctypes.c_uint(), ctypes.c_uint()
        for thing in self._objects:
            is_image = raw.FPDFImageObj_GetImagePixelSize(thing, width, height)
            if is_image and width.value * height.value > MAX_PIXELS:
                raise LimitError(Phrase("picture.large_in_pdf", most=MAX_PIXELS // 10**6))

    def characters(self) -> Iterator[Character]:
        """The letters and digits."""
        left, bottom, right, top = self._page.get_bbox()
        quarters = self._page.get_rotation() // 90
        turn = 1j**quarters
        origin = complex(
            *[(left, -top), (left, -bottom), (right, -bottom), (right, -top)][quarters]
        )
        with closing(self._page.get_textpage()) as text:
            for index in range(min(text.count_chars(), _MOST_OBJECTS)):
                code = raw.FPDFText_GetUnicode(text, index)
                if code < 0x110000 and chr(code).isalnum():
                    x, y, far_x, far_y = text.get_charbox(index, loose=True)
                    direction = cmath.rect(1, raw.FPDFText_GetCharAngle(text, index))
                    sides = (far_x - x) * self._scale, (far_y - y) * self._scale
                    width, height = sides if abs(direction.real) > 0.7 else sides[::-1]
                    middle = complex(x + far_x, -y - far_y) / 2
                    if (
                        left <= middle.real <= right
                        and bottom <= -middle.imag <= top
                        and height > 1
                    ):
                        centre = (middle - origin) * turn * self._scale - (0.5 + 0.5j)
                        yield Character(
                            chr(code), centre, width, _DIGIT_PER_LINE * height, direction * turn
                        )

    @cached_property
    def _objects(self) -> list[Any]:
        return list(islice(self._page.get_objects(), _MOST_OBJECTS))

    @property
    def is_lesson(self) -> bool:
        """Our books mark their worked examples, which are not among their puzzles."""
        return any(_mark_named("Example", thing) for thing in self._objects)

    def own_records(self) -> list[str] | None:
        """The puzzles of a page that we printed, unless it has been changed since."""
        page = self._page
        count = raw.FPDFPage_CountObjects(page)
        if count < 1:
            return None
        first = _mark_named("Dominosa", raw.FPDFPage_GetObject(page, 0))
        last = _mark_named("Dominosa", raw.FPDFPage_GetObject(page, count - 1))
        is_changed = raw.FPDFPage_GetAnnotCount(page) or page.get_cropbox() != page.get_mediabox()
        if not first or not last or is_changed:
            return None
        if not self._shows(_parameter(first, b"Digits").split()):
            return None
        return _parameter(first, b"Puzzles").splitlines()

    def _shows(self, runs_of_digits: list[str]) -> bool:
        """An editor that retypes a number leaves the record as it was."""
        if not runs_of_digits:
            return True
        with closing(self._page.get_textpage()) as text:
            shown = re.sub("[^0-9]+", "", text.get_text_range())
        return all(run in shown for run in runs_of_digits)

    def may_have_a_drawn_grid(self, has_typeset_grid: bool) -> bool:
        """An image may be one, and so may paths: pips, or digits in outline."""
        types = Counter(thing.type for thing in self._objects)
        has_paths = types[raw.FPDF_PAGEOBJ_PATH] >= _FEWEST_PATHS
        return raw.FPDF_PAGEOBJ_IMAGE in types or (has_paths and not has_typeset_grid)


def _mark_named(name: str, thing: Any) -> Any:
    """The mark of that name round an object of a page, or None."""
    wanted = f"{name}\0".encode("utf-16-le")
    get_name = raw.FPDFPageObjMark_GetName
    for index in range(raw.FPDFPageObj_CountMarks(thing)):
        mark = raw.FPDFPageObj_GetMark(thing, index)
        found = ctypes.create_string_buffer(len(wanted))
        get_name(mark, ctypes.cast(found, get_name.argtypes[1]), len(found), ctypes.c_ulong())
        if found.raw == wanted:
            return mark
    return None


def _parameter(mark: Any, key: bytes) -> str:
    get_value = raw.FPDFPageObjMark_GetParamBlobValue
    length = ctypes.c_ulong()
    get_value(mark, key, None, 0, length)
    value = ctypes.create_string_buffer(length.value)
    get_value(mark, key, ctypes.cast(value, get_value.argtypes[2]), len(value), length)
    return value.raw.decode(errors="replace")


def _search_text(characters: Sequence[Character], grids: FoundGrids) -> None:
    """`characters` are the letters and digits, in the order in which they were set."""
    words = [word for word in _words(characters) if all(one.text.isdecimal() for one in word)]
    _search_words(words, grids)
    if not grids.has_puzzle:  # rows may be packed, with no spaces
        _search_words([[digit] for word in words for digit in word], grids)


def _words(characters: Sequence[Character]) -> Iterator[list[Character]]:
    word: list[Character] = []
    for character in characters:
        if word:
            reach = _NEXT_CHARACTER * (word[-1].width + character.width) / 2
            if abs(character.centre - word[-1].centre) > reach:
                yield word
                word = []
        word.append(character)
    if word:
        yield word


def _search_words(words: list[list[Character]], grids: FoundGrids) -> None:
    words = [word for word in words if len(word) <= len(str(MAX_ORDER))]
    marks = [Mark((word[0].centre + word[-1].centre) / 2, word[0].height) for word in words]
    for lattice in find_lattices(marks):
        turn = lattice.facing(
            sum(words[index][0].direction for index in lattice.marks.values()) or 1
        )
        guesses = {
            cell: Guess({int("".join(digit.text for digit in words[index])): 0})
            for cell, index in turn.marks.items()
        }
        grids.add(turn, guesses)
