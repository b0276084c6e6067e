"""A visitor's own puzzle or figure on its way in, and its picture on the way out."""

from base64 import b64encode
from colorsys import hls_to_rgb

from dominosa.actions.read import to_solve
from dominosa.core.cells import cell_name
from dominosa.core.errors import InputError, LimitError
from dominosa.core.phrases import Phrase
from dominosa.formats.base import ReadOptions
from dominosa.formats.reading import scan
from dominosa.kinds import Entry
from dominosa.render.boards import draw_board
from dominosa.render.items import DrawnBoard
from dominosa.render.options import Sheet
from dominosa.render.shapes import Drawing, Rect, padded
from dominosa.render.sheets import style_of
from dominosa.render.svg import to_svg
from dominosa.squares import Layout

SECONDS = 10
"""For a search that a visitor waits for."""
MOST_ROWS = 60
"""And as many columns, and numbers as high."""
_CELL = 28


def entry_in(data: bytes) -> Entry:
    """The one that a script has sent, as text or as JSON."""
    _, found = next(scan(data.decode(errors="replace"), "", ReadOptions()))
    if isinstance(found, InputError):
        raise found
    check_size(entry := to_solve(found))
    return entry


def check_size(entry: Entry) -> None:
    item = entry.item()
    if max(item.board.rows, item.board.columns, item.highest) > MOST_ROWS:
        raise LimitError(Phrase("editor.too_large", most=MOST_ROWS))


def picture_of_layout(layout: Layout) -> dict[str, str]:
    """Each number has a colour, so that the squares stand out."""
    side, hues = 2 * _CELL, layout.figure.order + 1
    tints = [
        Rect(x * _CELL, y * _CELL, side, side, 5, 0, hls_to_rgb(number / hues, 0.87, 0.7))
        for (y, x), number in zip(layout.figure.squares, layout.numbers, strict=True)
    ]
    return picture_of(Entry(layout).item().board, *tints)


def picture_of(board: DrawnBoard, *beneath: Rect) -> dict[str, str]:
    """The attributes of an image. It has no background, so that a dark theme can invert it."""
    style = style_of(Sheet())
    drawn = draw_board(board, _CELL, style)
    whole = Drawing(drawn.width, drawn.height, (*beneath, drawn.at(0, 0)))
    svg = to_svg(padded(whole, 2), style.typeface, None)
    laid = (
        f"{board.numbers[one]}-{board.numbers[other]} {cell_name(one)} {cell_name(other)}"
        for one, other in (board.dominoes if board.finished else ())
    )
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return {"src": source, "alt": ", ".join(laid)}
