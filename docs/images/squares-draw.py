"""Draws the pictures of docs/squares.md. Run it from anywhere."""

from dataclasses import replace
from math import factorial
from pathlib import Path

from dominosa import squares
from dominosa.render.boards import draw_board
from dominosa.render.options import Sheet
from dominosa.render.pdf import to_png
from dominosa.render.shapes import CENTRE, Drawing, Rect, overlaid, padded, side_by_side, stack
from dominosa.render.sheets import style_of
from dominosa.squares.geometry import Symmetry, symmetries
from tests.render.writing import figure_item

STYLE = style_of(Sheet())


def captioned(subject: squares.Figure | squares.Layout, *lines: str) -> Drawing:
    board = draw_board(figure_item(subject).board, 15, STYLE)
    return stack([board, *(STYLE.label(line, 11) for line in lines)], 4, CENTRE)


def framed(title: str, *parts: Drawing) -> Drawing:
    body = padded(stack([STYLE.label(title, 12, True), side_by_side(parts, 14)], 8, CENTRE), 10)
    frame = Rect(0, 0, body.width, body.height, radius=6)
    return overlaid(Drawing(body.width, body.height, (frame,)), body)


def image(layout: squares.Layout, symmetry: Symmetry) -> squares.Layout:
    moved = dict(zip(symmetry.squares, layout.numbers, strict=True))
    numbers = tuple(number for _, number in sorted(moved.items()))
    return replace(layout, numbers=numbers, dominoes=tuple(map(symmetry.slot, layout.dominoes)))


def counts_picture() -> Drawing:
    layout, counts = next(squares.distinct_layouts()), squares.count()
    still, mirrored, flipped, turned = (image(layout, each) for each in symmetries(layout.figure))
    pairs = [
        framed("One solution", captioned(still, "a layout"), captioned(turned, "turned round")),
        framed(
            "Another solution",
            captioned(mirrored, "mirrored"),
            captioned(flipped, "mirrored and turned round"),
        ),
    ]
    times, by = "\N{MULTIPLICATION SIGN}", "\N{DIVISION SIGN}"
    sums = [
        f"{counts.distinct} distinct layouts {times} 4 images {times} {factorial(7):,} renumberings"
        f" = {counts.arrangements:,} arrangements",
        f"{counts.arrangements:,} arrangements {by} 2 turns = {counts.solutions:,} solutions",
    ]
    lines = stack([STYLE.label(line, 14, True) for line in sums], 4, CENTRE)
    return stack([side_by_side(pairs, 14), lines], 14, CENTRE)


def census_picture() -> Drawing:
    parts = [
        captioned(figure, figure.name, f"{squares.count(figure).solutions:,} solutions")
        for figure in squares.census()
    ]
    return stack([side_by_side(parts[at : at + 3], 36, 1) for at in (0, 3)], 20, CENTRE)


for name, picture in (("counts", counts_picture()), ("census", census_picture())):
    png = to_png(padded(picture, 10), STYLE.typeface, 120)
    Path(__file__).with_name(f"squares-{name}.png").write_bytes(png)
