"""Looking for grids on the pages of a PDF: in the text first, and then in the pixels."""

import cmath
import ctypes
import math
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from dominosa.core.errors import InputError, LimitError
from dominosa.core.files import PDF_LOCK
from dominosa.pictures import typeset
from dominosa.pictures.decoding import MAX_PIXELS, WORKING_PIXELS, too_large
from dominosa.pictures.lattice import Array
from dominosa.pictures.settling import Judge
from dominosa.pictures.sightings import Seen, Sightings
from dominosa.pictures.typeset import Character

MAX_PAGES = 1000

_PIXELS_PER_POINT = 2.8
_MOST_OBJECTS = 200_000
_DIGIT_PER_LINE = 0.6  # of their heights
_FEWEST_PATHS = 2  # a page of prose may have a rule
_EXAMPLE = "Example\0".encode("utf-16-le")


def read_pages(data: bytes, judge: Judge, sees_pixels: bool) -> tuple[list[Seen], list[int]]:
    """What was seen, and the numbers of the pages whose pixels should have been looked at too."""
    found, unseen = [], []
    pages = _pages(data)
    try:
        for number, page in enumerate(pages, 1):
            if page.is_lesson:
                continue
            sightings = Sightings(judge, page.picture)
            typeset.look(list(page.characters()), sightings)
            if page.may_have_a_drawn_grid(sightings.has_puzzle):
                if sees_pixels:
                    from dominosa.pictures import pixels

                    pixels.look(page.picture(), sightings)
                elif not sightings.has_puzzle:
                    unseen.append(number)
            for seen in sightings:
                doubts = tuple(f"page {number}: {doubt}" for doubt in seen.doubts)
                found.append(seen._replace(doubts=doubts))
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError("this PDF needs a password; save a copy without one") from None
        raise InputError("this PDF is damaged or cut short") from None
    finally:
        pages.close()  # it holds the lock, and an error's traceback would keep it alive
    return found, unseen


def _pages(data: bytes) -> Generator["_Page", None, None]:
    with PDF_LOCK, closing(pdfium.PdfDocument(data)) as document:
        if len(document) > MAX_PAGES:
            raise LimitError(
                f"{len(document):,} pages are past the limit of {MAX_PAGES:,}; split the PDF"
            )
        for page in document:
            with closing(page):
                yield _Page(page)


class _Page:
    """A page, whose points are those of its picture."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page
        width, height = (max(1, side) for side in page.get_size())
        most = min(math.sqrt(WORKING_PIXELS / (width * height)), 10_000 / max(width, height))
        self._scale = min(_PIXELS_PER_POINT, most)
        self._picture: Array | None = None

    def picture(self) -> Array:
        if self._picture is None:
            self._check_images()
            with closing(self._page.render(self._scale)) as bitmap:
                self._picture = np.asarray(bitmap.to_pil().convert("RGB"))
        return self._picture

    def _check_images(self) -> None:
        width, height = ctypes.c_uint(), ctypes.c_uint()
        for thing in self._objects:
            is_image = raw.FPDFImageObj_GetImagePixelSize(thing, width, height)
            if is_image and width.value * height.value > MAX_PIXELS:
                raise too_large(MAX_PIXELS, "an image in this PDF")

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
        name, length = ctypes.create_string_buffer(len(_EXAMPLE)), ctypes.c_ulong()
        buffer = ctypes.cast(name, raw.FPDFPageObjMark_GetName.argtypes[1])
        for thing in self._objects:
            if raw.FPDFPageObj_CountMarks(thing) > 0:
                mark = raw.FPDFPageObj_GetMark(thing, 0)
                raw.FPDFPageObjMark_GetName(mark, buffer, len(_EXAMPLE), length)
                if name.raw == _EXAMPLE:
                    return True
        return False

    def may_have_a_drawn_grid(self, has_typeset_grid: bool) -> bool:
        """An image may be one, and so may paths: pips, or digits in outline."""
        types = Counter(thing.type for thing in self._objects)
        has_paths = types[raw.FPDF_PAGEOBJ_PATH] >= _FEWEST_PATHS
        return raw.FPDF_PAGEOBJ_IMAGE in types or (has_paths and not has_typeset_grid)
