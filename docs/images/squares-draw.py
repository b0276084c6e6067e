"""Draws the pictures of docs/squares.md. Run it from anywhere."""

from dataclasses import replace
from math import factorial
from pathlib import Path

from dominosa import squares
from dominosa.core.cells import cell_name
from dominosa.kinds import Entry
from dominosa.kinds.reasoning import Step
from dominosa.render.boards import Marks, draw_board, draw_diagram
from dominosa.render.options import Sheet
from dominosa.render.pdf import to_png
from dominosa.render.shapes import CENTRE, Drawing, Rect, overlaid, padded, side_by_side, stack
from dominosa.render.sheets import style_of
from dominosa.squares.hints import with_progress
from dominosa.squares.symmetry import Symmetry, symmetries

STYLE = style_of(Sheet())


def captioned(subject: squares.Figure | squares.Layout, *lines: str) -> Drawing:
    board = draw_board(Entry(subject).item().board, 15, STYLE)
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
    return in_rows(parts, 3)


def atlas_picture() -> Drawing:
    best = list(squares.all_figures().items())[:12]
    parts = [captioned(each, each.name, f"{counts.solutions:,} solutions") for each, counts in best]
    return in_rows(parts, 4)


def result(step: Step) -> str:
    if len(step.barred) > 1:
        return f"no other square is {step.barred[0][1]}"
    for cell, number in step.written or step.barred:
        return f"{cell_name(cell)} is {'not ' if step.barred else ''}{number}"
    return "a domino" if step.placed else "no domino there"


def rules_picture() -> Drawing:
    [puzzle] = squares.read(Path(__file__).parents[2] / "puzzles" / "figure-rules.txt")
    panels = {}
    for number, step in enumerate(squares.explain(puzzle), 1):
        marks = Marks(ringed=step.cells, dashed=step.placed, crossed=step.struck)
        lines = [
            STYLE.label(f"{number}. {step.technique}", 12, True),
            STYLE.label(result(step), 11),
        ]
        diagram = draw_diagram(Entry(puzzle).item().board, marks, 20, STYLE)
        panels.setdefault(step.technique, stack([diagram, *lines], 4, CENTRE))
        puzzle = with_progress(puzzle, step.written, step.placed, step.struck)
    return in_rows(list(panels.values()), 4)


def in_rows(parts: list[Drawing], length: int) -> Drawing:
    starts = range(0, len(parts), length)
    return stack([side_by_side(parts[at : at + length], 36, 1) for at in starts], 20, CENTRE)


pictures = {"counts": counts_picture, "census": census_picture}
for name, draw in (pictures | {"atlas": atlas_picture, "rules": rules_picture}).items():
    png = to_png(padded(draw(), 10), STYLE.typeface, 120)
    Path(__file__).with_name(f"squares-{name}.png").write_bytes(png)
