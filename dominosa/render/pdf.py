"""Drawings as vector PDF, and through that as PNG."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from reportlab import rl_config
from reportlab.pdfbase.pdfdoc import PDFInfo
from reportlab.pdfgen.canvas import Canvas

from dominosa.core.errors import InputError
from dominosa.render.fonts import Typeface
from dominosa.render.shapes import INCH, Drawing, Lines, Placed, Rect, Shape, Text

_MOST_PIXELS = 100_000_000
_MOST_RECENT_DRAWINGS = 2000


def to_pdf(pages: Iterable[Drawing], typeface: Typeface) -> bytes:
    """The same drawings give the same bytes. There is no metadata, and every font is embedded."""
    stream = io.BytesIO()
    # Without an initial font, ReportLab lists Helvetica, which it cannot embed.
    font: Any = typeface.name()  # the type stubs take this name for a number
    canvas = Canvas(stream, invariant=1, pageCompression=1, initialFontName=font)
    canvas._doc.info = _NoMetadata()  # type: ignore[attr-defined]
    painter = _Painter(canvas, typeface)
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        canvas.setLineCap(1)
        canvas.translate(0, page.height)
        canvas.addLiteral(painter.paint(page))
        canvas.showPage()
    with _binary_streams():
        canvas.save()
    return stream.getvalue()


def to_png(drawing: Drawing, typeface: Typeface, dpi: int) -> bytes:
    import pypdfium2

    most = int(INCH * (_MOST_PIXELS / (drawing.width * drawing.height)) ** 0.5)
    if dpi > most:
        raise InputError(f"the picture is too large at {dpi} dpi; use --dpi {most}, or SVG")
    stream = io.BytesIO()
    document = pypdfium2.PdfDocument(to_pdf([drawing], typeface))
    try:
        image = document[0].render(scale=dpi / INCH, grayscale=True).to_pil()
        image.save(stream, "PNG", dpi=(dpi, dpi))
    finally:
        document.close()
    return stream.getvalue()


@contextmanager
def _binary_streams() -> Iterator[None]:
    """Spelling pages out in ASCII is slow, and only a global setting turns it off."""
    usual, rl_config.useA85 = rl_config.useA85, 0
    try:
        yield
    finally:
        rl_config.useA85 = usual


class _NoMetadata(PDFInfo):
    """ReportLab has no public way to leave out its placeholder author, title and dates."""

    def format(self, document: object) -> bytes:
        return b"<< >>"


def _moved(operators: str, x: float, y: float) -> str:
    return f"q 1 0 0 1 {x:.2f} {-y:.2f} cm {operators} Q"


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
            # Holding on to the drawing keeps its id from being used again.
            self._recent[id(drawing)] = drawing, "\n".join(map(self._shape, drawing.shapes))
        return self._recent[id(drawing)][1]

    def _shape(self, shape: Shape) -> str:
        if isinstance(shape, Placed):
            return _moved(self.paint(shape.drawing), shape.x, shape.y)
        return self._plain(shape)

    def _encode_plain(self, shape: Text | Rect | Lines) -> str:
        if isinstance(shape, Lines):
            return self._encode_lines(shape)
        encode = self._text if isinstance(shape, Text) else self._rect
        return _moved(encode(*shape[2:]), shape.x, shape.y)

    def _encode_text(self, text: str, size: float, align: float, bold: bool, grey: float) -> str:
        line = self._canvas.beginText(-align * size * self._typeface.width(text, bold), 0)
        line.setFont(self._typeface.name(bold), size)
        line.textOut(text)
        return f"{grey:g} g {line.getCode()}"

    def _encode_rect(
        self,
        width: float,
        height: float,
        radius: float,
        stroke: float,
        fill: float | None,
        grey: float,
    ) -> str:
        path = self._canvas.beginPath()
        if 2 * radius == width == height:
            path.circle(radius, -radius, radius)
        elif radius:
            path.roundRect(0, -height, width, height, radius)
        else:
            path.rect(0, -height, width, height)
        pen = f"{stroke:.2f} w {grey:g} G " if stroke else ""
        if fill is None:
            return f"{pen}{path.getCode()} S"
        return f"{pen}{fill:g} g {path.getCode()} {'B' if stroke else 'f'}"

    def _encode_lines(self, lines: Lines) -> str:
        path = self._canvas.beginPath()
        for x, y, to_x, to_y in lines.segments:
            path.moveTo(x, -y)
            path.lineTo(to_x, -to_y)
        return f"{lines.stroke:.2f} w {lines.grey:g} G {path.getCode()} S" if lines.segments else ""
