"""Drawings as vector PDF, and through that as PNG."""

import io
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from typing import Any

from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFInfo, PDFZCompress
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from dominosa.core.errors import InputError
from dominosa.core.files import PDF_LOCK
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Phrase
from dominosa.render.fonts import SLANT, Typeface
from dominosa.render.shapes import (
    INCH,
    Drawing,
    Ink,
    Lines,
    Photo,
    Placed,
    Polygon,
    Rect,
    Shape,
    Text,
    Turned,
)

_SLANT = f"1 0 {SLANT} 1 0 0 cm "
_PAST_HUNDREDTHS = re.compile(r"(?<=\.[0-9]{2})[0-9]+")
_MOST_PIXELS = 100_000_000
_MOST_RECENT_DRAWINGS = 2000


def to_pdf(pages: Iterable[Drawing], typeface: Typeface) -> bytes:
    """The same drawings give the same bytes. There is no metadata, and every font is embedded."""
    stream = io.BytesIO()
    # Without an initial font, ReportLab lists Helvetica, which it cannot embed.
    font: Any = typeface.name()  # the type stubs take this name for a number
    canvas = Canvas(stream, invariant=1, pageCompression=0, initialFontName=font)
    # Private: it has no way to omit its 8 placeholder fields, nor to choose filters per document.
    document = canvas._doc  # type: ignore[attr-defined]  # noqa: SLF001
    document.info = _NoMetadata()
    # Its own compression also spells pages out in ASCII, which is slow, unless a global is changed.
    document.defaultStreamFilters = [PDFZCompress]
    painter = _Painter(canvas, typeface)
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        canvas.setLineCap(1)
        canvas.translate(0, page.height)
        canvas.addLiteral(_opening_mark(page))
        canvas.addLiteral(painter.paint(page))
        for x, y, width, height, jpeg in (one for one in page.shapes if isinstance(one, Photo)):
            canvas.drawImage(ImageReader(io.BytesIO(jpeg)), x, -y - height, width, height)
        canvas.addLiteral("EMC")
        canvas.showPage()
    with PDF_LOCK:
        canvas.save()
    return stream.getvalue()


def to_png(drawing: Drawing, typeface: Typeface, dpi: int) -> bytes:
    import pypdfium2

    most = int(INCH * (_MOST_PIXELS / (drawing.width * drawing.height)) ** 0.5)
    if dpi > most:
        raise InputError(Phrase("fit.dpi", dpi=dpi, fewer=NamedOption("dpi", most)))
    stream = io.BytesIO()
    with (
        PDF_LOCK,
        closing(pypdfium2.PdfDocument(to_pdf([drawing], typeface))) as document,
        closing(document[0].render(scale=dpi / INCH, grayscale=True)) as bitmap,
    ):
        bitmap.to_pil().save(stream, "PNG", dpi=(dpi, dpi))
    return stream.getvalue()


class _NoMetadata(PDFInfo):
    """ReportLab has no public way to leave out its placeholder author, title and dates."""

    def format(self, document: object) -> bytes:
        return b"<< >>"


def _opening_mark(page: Drawing) -> str:
    """All of a page is marked as ours, with its puzzles as JSON Lines, for `pictures.pdf`."""
    panels = list(_recorded_in(page))
    lines = "".join(f"{panel.record}\n" for panel in panels)
    digits = " ".join(panel.digits for panel in panels)
    return f"/Dominosa << /Puzzles <{lines.encode().hex()}> /Digits ({digits}) >> BDC"


def _recorded_in(drawing: Drawing) -> Iterator[Drawing]:
    if drawing.record:
        yield drawing
    elif not drawing.is_example:
        for shape in drawing.shapes:
            if isinstance(shape, Placed):
                yield from _recorded_in(shape.drawing)


def _moved(operators: str, x: float, y: float) -> str:
    return f"q 1 0 0 1 {x:.2f} {-y:.2f} cm {operators} Q"


def _operators(path: PDFPathObject) -> str:
    """To a hundredth of a point. ReportLab's further digits only swell the file."""
    return _PAST_HUNDREDTHS.sub("", path.getCode())


def _fill(ink: Ink) -> str:
    """The operator that sets the ink for filling. In capitals it sets that for strokes."""
    return "{:.3f} {:.3f} {:.3f} rg".format(*ink) if isinstance(ink, tuple) else f"{ink:g} g"


class _Painter:
    """Has ReportLab encode each different shape once, and then only moves it into place.

    A book repeats a few digits and outlines 100,000 times, and encoding is most of the cost.
    """

    def __init__(self, canvas: Canvas, typeface: Typeface) -> None:
        self._canvas, self._typeface = canvas, typeface
        self._text = lru_cache(maxsize=4096)(self._encode_text)
        self._rect = lru_cache(maxsize=4096)(self._encode_rect)
        self._plain = lru_cache(maxsize=4096)(self._encode_plain)
        self._recent: dict[int, tuple[Drawing, str]] = {}

    def paint(self, drawing: Drawing) -> str:
        """The operators for a drawing whose top left corner is at the origin."""
        if id(drawing) not in self._recent:
            if len(self._recent) > _MOST_RECENT_DRAWINGS:
                self._recent.clear()
            operators = "\n".join(map(self._shape, drawing.shapes))
            if drawing.is_example:
                operators = f"/Example BMC {operators} EMC"
            # Holding on to the drawing keeps its id from being used again.
            self._recent[id(drawing)] = drawing, operators
        return self._recent[id(drawing)][1]

    def _shape(self, shape: Shape) -> str:
        if isinstance(shape, Placed):
            operators = self.paint(shape.drawing)
            return _moved(operators, shape.x, shape.y) if shape.x or shape.y else operators
        if isinstance(shape, Turned):
            angle = math.radians(shape.degrees)
            cos, sin = math.cos(angle), math.sin(angle)
            turn = f"{cos:.5f} {-sin:.5f} {sin:.5f} {cos:.5f} 0 0 cm"
            return _moved(f"{turn} {self._shape(shape.placed)}", shape.x, shape.y)
        return "" if isinstance(shape, Photo) else self._plain(shape)

    def _encode_plain(self, shape: Text | Rect | Lines | Polygon) -> str:
        if isinstance(shape, Polygon):
            first, *rest = (f"{x:.2f} {-y:.2f}" for x, y in shape.corners)
            return f"{_fill(shape.fill)} {first} m {' l '.join(rest)} l f"
        if isinstance(shape, Lines):
            return self._encode_lines(shape)
        encode = self._text if isinstance(shape, Text) else self._rect
        return _moved(encode(*shape[2:]), shape.x, shape.y)

    def _encode_text(
        self, text: str, size: float, align: float, bold: bool, ink: Ink, italic: bool
    ) -> str:
        line = self._canvas.beginText(-align * size * self._typeface.width(text, bold), 0)
        line.setFont(self._typeface.name(bold), size)
        line.textOut(text)
        return f"{_SLANT * italic}{_fill(ink)} {line.getCode()}"

    def _encode_rect(
        self,
        width: float,
        height: float,
        radius: float,
        stroke: float,
        fill: Ink | None,
        ink: Ink,
    ) -> str:
        path = self._canvas.beginPath()
        if 2 * radius == width == height:
            path.circle(radius, -radius, radius)
        elif radius:
            path.roundRect(0, -height, width, height, radius)
        else:
            path.rect(0, -height, width, height)
        pen = f"{stroke:.2f} w {_fill(ink).upper()} " if stroke else ""
        if fill is None:
            return f"{pen}{_operators(path)} S"
        return f"{pen}{_fill(fill)} {_operators(path)} {'B' if stroke else 'f'}"

    def _encode_lines(self, lines: Lines) -> str:
        path = self._canvas.beginPath()
        for x, y, to_x, to_y in lines.segments:
            path.moveTo(x, -y)
            path.lineTo(to_x, -to_y)
        pen = f"{lines.stroke:.2f} w {_fill(lines.ink).upper()}"
        return f"{pen} {_operators(path)} S" if lines.segments else ""
