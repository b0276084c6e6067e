"""Screenshots in the manner of various apps, and reading them."""

import io
from functools import cache

import pypdfium2
from PIL import Image, ImageDraw

import dominosa
from benchmarks.photos import FONTS, typeface
from dominosa import InputError
from dominosa.formats.base import ReadOptions
from dominosa.formats.reading import scan

SANS, BOLD, SERIF, TYPEWRITER = (FONTS[index] for index in (0, 2, 6, 9))
_PIP_PLACES = ["", "4", "26", "246", "0268", "02468", "023568"]


@cache
def puzzle(order=6, seed=1):
    return dominosa.generate(order, "easy", seed, verify=False)


def answer(order=6, seed=1):
    return dominosa.solve(puzzle(order, seed), "native").solution


def screenshot(
    grid,
    *,
    cell=36,
    font=SANS,
    dark=False,
    ruled=False,
    pips=False,
    laid=(),
    style="filled",
    lit=None,
):
    """`style` is that of the dominoes `laid`. The number `lit` is highlighted."""
    ground, ink = ("#181818", "#eeeeee") if dark else ("white", "black")
    cell *= 2
    picture = Image.new("RGB", ((len(grid[0]) + 2) * cell, (len(grid) + 2) * cell), ground)
    pen = ImageDraw.Draw(picture)
    numbers = {(r, c): n for r, row in enumerate(grid) for c, n in enumerate(row) if n is not None}

    def box(first, last, inset):
        edges = first[1] + 1 + inset, first[0] + 1 + inset, last[1] + 2 - inset, last[0] + 2 - inset
        return [edge * cell for edge in edges]

    for place in numbers if ruled else ():
        pen.rectangle(box(place, place, 0), outline="grey")
    for slot in laid:
        if style == "walled":
            pen.rectangle(box(*slot, -0.04), outline=ink, width=cell // 12)
        else:
            fill = ink if style == "filled" else None
            pen.rounded_rectangle(box(*slot, 0.07), cell / 5, fill, ink, 4)
    for place, number in numbers.items():
        colour = ground if style == "filled" and any(place in slot for slot in laid) else ink
        if number == lit:
            pen.rectangle(box(place, place, 0), "gold")
            colour = "black"
        x, y = (place[1] + 1.5) * cell, (place[0] + 1.5) * cell
        for down, across in (divmod(int(at), 3) for at in (_PIP_PLACES[number] if pips else "")):
            pen.circle((x + (across - 1) * cell / 5, y + (down - 1) * cell / 5), cell / 14, colour)
        if not pips:
            pen.text((x, y), str(number), colour, typeface(font, cell * 0.55), anchor="mm")
    return picture.reduce(2)


def side_by_side(*rows):
    width = max(sum(picture.width for picture in row) for row in rows)
    heights = [max(picture.height for picture in row) for row in rows]
    page = Image.new("RGB", (width, sum(heights)), "white")
    for index, row in enumerate(rows):
        for place, picture in enumerate(row):
            page.paste(picture, (sum(one.width for one in row[:place]), sum(heights[:index])))
    return page


def encoded(picture, format="PNG", **options):
    stream = io.BytesIO()
    picture.save(stream, format, **options)
    return stream.getvalue()


def unmarked(data):
    """A PDF of ours whose pages must be looked at, since each is cropped a little."""
    document = pypdfium2.PdfDocument(data)
    for page in document:
        page.set_cropbox(1, 1, *page.get_size())
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def found_in(content, tiles=None):
    """The entries and errors in a picture, or in a file's bytes."""
    data = content if isinstance(content, bytes) else encoded(content)
    return [
        found for _, found in scan(data, "", ReadOptions(tiles and dominosa.TileSet.parse(tiles)))
    ]


def clearly_read(content, tiles=None):
    found = found_in(content, tiles)
    assert not [str(one) for one in found if isinstance(one, InputError)]
    assert not [entry.doubts for entry in found if entry.doubts]
    return [entry.puzzle for entry in found]


def refusal(content):
    [error] = found_in(content)
    assert isinstance(error, InputError)
    assert "\n" not in str(error)
    return str(error)
