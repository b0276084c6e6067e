"""The font that text is measured and embedded in, and the outlines of its letters."""

import hashlib
import io
import logging
import struct
import threading
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike, read_bytes
from dominosa.core.messages import NamedOption, about
from dominosa.core.phrases import Phrase

EM = 2000
"""The size of text whose outlines are given."""

SLANT = 0.19
"""Italics are the font slanted by so much, as a user's own font comes without any."""

_GLYPH_HEADER = struct.Struct(">2x4h")
_DATA = Path(__file__).with_name("data")
_TALLEST_DIGIT = 0.73  # for old fonts, which state no cap height
_REGISTRY = threading.Lock()
_READING = threading.Lock()  # a font unpacks its tables on first use

# Without a handler, its remarks on a font's time stamps would reach the terminal.
logging.getLogger("fontTools").addHandler(logging.NullHandler())


class Overhang(NamedTuple):
    """How far a line's ink reaches past its start and its end, as that of a j or an f does."""

    left: float
    right: float


class _Box(NamedTuple):
    """Round a letter's ink, with y running up from the baseline."""

    left: float
    bottom: float
    right: float
    top: float


class Typeface:
    """A regular and a bold TrueType font. Lengths are for text of size 1."""

    def __init__(self, regular: bytes, bold: bytes) -> None:
        self.files = regular, bold
        self._fonts = [_registered(data) for data in self.files]
        face = self._fonts[0].face
        self.family = bytes(face.familyName).decode(errors="replace")
        self.cap_height = min(face.capHeight / 1000, _TALLEST_DIGIT)
        self.width = lru_cache(maxsize=4096)(self._width)
        self.reach = lru_cache(maxsize=4096)(self._reach)
        self._box = cache(self._read_box)
        self._overhang = cache(self._overhang_of)
        self.digit_width = max(self.width(digit) for digit in "0123456789")

    def name(self, bold: bool = False) -> str:
        """What ReportLab knows the font by."""
        return self._fonts[bold].fontName

    def _width(self, text: str, bold: bool = False) -> float:
        """All text passes through here, so no missing character can print as a box."""
        font = self._fonts[bold]
        for character in text:
            code = ord(character)
            if not font.face.charToGlyph.get(code) or unicodedata.category(character) == "Cc":
                name = f"U+{code:04X} {unicodedata.name(character, '')}".strip()
                lack = {"character": repr(character), "name": name, "text": repr(text[:40])}
                raise InputError(Phrase("font.lacks", font=self.family, **lack))
        return font.stringWidth(text, 1)

    def overhang(self, text: str, bold: bool = False, italic: bool = False) -> Overhang:
        return self._overhang(text[:1], text[-1:], bold, italic)

    def inked_width(self, text: str, bold: bool = False) -> float:
        """The room that a line needs if no ink may leave it."""
        return self.width(text, bold) + sum(self.overhang(text, bold))

    def _overhang_of(self, first: str, last: str, bold: bool, italic: bool) -> Overhang:
        if not first:
            return Overhang(0, 0)
        slant = SLANT if italic else 0
        start = self._box(first, bold)
        end = self._box(last, bold)
        left = -(start.left + slant * start.bottom)
        right = end.right + slant * end.top - self.width(last, bold)
        return Overhang(max(0, left), max(0, right))

    def _reach(self, text: str, bold: bool = False) -> tuple[float, float]:
        """How far its ink goes above the baseline, and below it."""
        boxes = [self._box(character, bold) for character in set(text)]
        above = max((box.top for box in boxes), default=0)
        below = -min((box.bottom for box in boxes), default=0)
        return above, below

    def _read_box(self, character: str, bold: bool) -> _Box:
        """It heads the letter's outline. Loading fontTools for it would slow every sheet."""
        face: Any = self._fonts[bold].face
        glyph = face.charToGlyph.get(ord(character), 0)
        start, end = face.glyphPos[glyph : glyph + 2]
        outlines, _ = face.get_table_pos("glyf")
        header = self.files[bold][outlines + start : outlines + end][: _GLYPH_HEADER.size]
        if len(header) < _GLYPH_HEADER.size:  # a space has no outline
            return _Box(0, 0, 0, 0)
        return _Box(*(edge / face.unitsPerEm for edge in _GLYPH_HEADER.unpack(header)))


def load_typeface(path: PathLike | None = None) -> Typeface:
    """The font in a file, which then serves for bold too, or else the one that is shipped."""
    regular, bold = _lato() if path is None else [read_bytes(path)] * 2
    with _REGISTRY, located(NamedOption("font")), located(path):
        return _typeface(regular, bold)


_typeface = cache(Typeface)  # by content, so that a replaced file is not taken for the old one


@cache
def _lato() -> list[bytes]:
    return [(_DATA / f"Lato-{weight}.ttf").read_bytes() for weight in ("Regular", "Bold")]


@cache
def _registered(data: bytes) -> TTFont:
    name = hashlib.sha256(data).hexdigest()[:12]
    try:
        font = TTFont(name, io.BytesIO(data))
        font.face.makeSubset([ord("0")])
    except Exception:  # a damaged file fails anywhere in the parser, with any error
        raise InputError(Phrase("font.unusable")) from None
    # ReportLab would take it for any earlier font of the same PostScript name.
    own_name, font.face.name = font.face.name, name
    pdfmetrics.registerFont(font)
    font.face.name = own_name
    return font


class Glyph(NamedTuple):
    """An SVG path with y running up from the baseline, and how far it reaches either way."""

    path: str
    bottom: float
    top: float


@cache
def glyph_of(character: str, typeface: Typeface, bold: bool) -> Glyph:
    # fontTools is slow to import, and a PDF sheet does without it.
    from fontTools.pens.boundsPen import BoundsPen
    from fontTools.pens.svgPathPen import SVGPathPen
    from fontTools.pens.transformPen import TransformPen

    try:
        with _READING:
            font = _opened(typeface.files[bold])
            glyphs, scale = font.getGlyphSet(), EM / font["head"].unitsPerEm
            path, bounds = SVGPathPen(glyphs, lambda at: str(round(at))), BoundsPen(glyphs)
            glyph = glyphs[font.getBestCmap()[ord(character.replace("\xa0", " "))]]
            for pen in (path, bounds):
                glyph.draw(TransformPen(pen, (scale, 0, 0, scale, 0, 0)))
    except Exception:  # a damaged file fails anywhere in the parser, with any error
        fault = Phrase("font.no_outline", font=typeface.family, character=repr(character))
        raise InputError(about("font", fault)) from None
    _, bottom, _, top = bounds.bounds or (0, 0, 0, 0)
    return Glyph(path.getCommands(), bottom, top)


@cache
def _opened(data: bytes) -> Any:
    from fontTools import ttLib

    return ttLib.TTFont(io.BytesIO(data), fontNumber=0, lazy=True)
