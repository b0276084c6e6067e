"""The outlines of a font's letters."""

import io
import logging
import threading
from functools import cache
from typing import NamedTuple

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from dominosa.core.errors import InputError
from dominosa.render.fonts import Typeface

EM = 2000
"""The size of text whose outlines are given."""

_READING = threading.Lock()  # a font unpacks its tables on first use

# Without a handler, its remarks on a font's time stamps would reach the terminal.
logging.getLogger("fontTools").addHandler(logging.NullHandler())


class Glyph(NamedTuple):
    """An SVG path with y running up from the baseline, and how far it reaches either way."""

    path: str
    bottom: float
    top: float


@cache
def glyph_of(character: str, typeface: Typeface, bold: bool) -> Glyph:
    try:
        with _READING:
            font = _opened(typeface.data(bold))
            glyphs, scale = font.getGlyphSet(), EM / font["head"].unitsPerEm
            path, bounds = SVGPathPen(glyphs, lambda at: str(round(at))), BoundsPen(glyphs)
            glyph = glyphs[font.getBestCmap()[ord(character.replace("\xa0", " "))]]
            for pen in (path, bounds):
                glyph.draw(TransformPen(pen, (scale, 0, 0, scale, 0, 0)))
    except Exception:  # a damaged file fails anywhere in the parser, with any error
        raise InputError(
            f"the font {typeface.family} has no sound outline for {character!r}; choose another"
        ) from None
    _, bottom, _, top = bounds.bounds or (0, 0, 0, 0)
    return Glyph(path.getCommands(), bottom, top)


@cache
def _opened(data: bytes) -> TTFont:
    return TTFont(io.BytesIO(data), fontNumber=0, lazy=True)
