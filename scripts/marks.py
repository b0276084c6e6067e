"""Ways to mark dominoes, and marks that are none. Each draws in a random manner of its own."""

from contextlib import contextmanager

import numpy as np
from canvas import SIDE, point
from PIL import Image, ImageChops, ImageDraw

from dominosa.pictures.drawn_dominoes import WAYS

SQUARE = 0.5 + 0.5j


def tiles(canvas, slots):
    """Boxes, capsules and whole tiles: filled or outlined, and perhaps divided."""
    side = canvas.choice([canvas.uniform(0.38, 0.48), canvas.uniform(0.26, 0.48)])
    end = canvas.choice([side, canvas.uniform(side, 0.48)])
    radius = canvas.choice([0, side, canvas.uniform(0, side), canvas.uniform(0.05, 0.2)])
    fills = [canvas.tint() for _ in range(canvas.choice([1, 1, 1, 6]))]
    outline = canvas.choice([canvas.ink, canvas.tint(), None])
    if outline and canvas.maybe(0.6):
        fills = [canvas.choice([None, canvas.ground, canvas.colour(225, 270, 20)])]
    opacity = canvas.choice([255, 255, 255, canvas.randint(150, 230)])
    width, bar_width = canvas.uniform(0.015, 0.08), canvas.uniform(0.015, 0.05)
    bar = canvas.choice([0, 0, side, canvas.uniform(0.5, 1) * side])
    bar_colour = canvas.choice([outline or canvas.against(fills[0]), canvas.colour(90, 190, 30)])
    has_pin = bar and canvas.maybe(0.2)
    for first, last in _ends(slots):
        along, middle, fill = last - first, (first + last) / 2, canvas.choice(fills)
        reach = complex(end, side) if along == 1 else complex(side, end)
        canvas.box(first, last, reach, fill and (*fill, opacity), outline, width, radius)
        if bar:
            canvas.line(
                [middle - 1j * along * bar, middle + 1j * along * bar], bar_colour, bar_width
            )
        if has_pin:
            canvas.dot(middle, 0.06, bar_colour)


def fills(canvas, slots):
    """Whole cells in colour, as in a spreadsheet. Neighbours mostly differ."""
    palette, colours = [canvas.tint() for _ in range(canvas.choice([1, 4, 6, 20]))], {}
    if canvas.maybe(0.6) and not canvas.is_dark:
        palette = [canvas.colour(150, 220, 90) for _ in palette]
        palette = [one for one in palette if max(abs(np.subtract(one, canvas.ground))) > 22]
    for slot in slots:
        taken = {colours.get(other) for _, other in sides_of(slot)}
        free = [colour for colour in palette if colour not in taken]
        is_careless = len(slots) < 6 and canvas.maybe(0.5)
        colour = canvas.choice((palette if is_careless else free) or [canvas.tint()])
        colours |= dict.fromkeys(slot, colour)
        canvas.box(*map(point, slot), SQUARE, colour)


def walled(canvas, slots):
    walls(canvas, {tuple(sorted(side)) for slot in slots for side in sides_of(slot)})


def walls(canvas, borders):
    """Lines along the borders between cells, heavier than the rules."""
    reach = canvas.choice([0.53, 0.53, canvas.uniform(0.36, 0.5)])
    with _pen(canvas, canvas.uniform(0.05, 0.12), is_firm=True) as (draw, shake):
        for first, last in _ends(sorted(borders)):
            middle, half = (first + last) / 2, 1j * (last - first) * reach
            draw(_curve(canvas, middle - half, middle + half, 0.6 * shake))


def loops(canvas, slots):
    """From ovals to boxes. A hand leaves them open, or goes round further."""
    squareness = canvas.choice([2, canvas.uniform(2, 4), canvas.uniform(4, 14)])
    length, breadth = canvas.uniform(0.76, 1.02), canvas.uniform(0.28, 0.46)
    laps = canvas.choice([1, 1, 1, 1, 1.7])
    with _pen(canvas, canvas.uniform(0.015, 0.07)) as (draw, shake):
        for first, last in _ends(slots):
            turn = np.linspace(0, laps + canvas.uniform(-2, 3.5) * shake, 90)
            circle = np.exp(2j * np.pi * (turn + canvas.random()))
            circle /= (abs(circle.real) ** squareness + abs(circle.imag) ** squareness) ** (
                1 / squareness
            )
            size = complex(length, breadth) + canvas.wobble(0.8 * shake)
            loop = circle.real * size.real + 1j * circle.imag * size.imag
            loop += turn * canvas.wobble(shake) + np.sin(17 * turn) * canvas.wobble(shake / 3)
            slant = (last - first) * np.exp(1.3j * canvas.gauss(0, shake))
            draw((first + last) / 2 + canvas.wobble(0.7 * shake) + loop * slant)


def strokes(canvas, slots):
    """Lines from number to number, which may stop short of them or run through them."""
    gap = canvas.choice([canvas.uniform(0.15, 0.34), canvas.uniform(-0.25, 0.3)])
    width = canvas.uniform(0.018, 0.15 if gap > 0.2 else 0.06)
    lanes = canvas.choice([[0], [0], [0], [0], [-0.06j, 0.06j], [canvas.uniform(-0.25, 0.25) * 1j]])
    with _pen(canvas, width) as (draw, shake):
        for first, last in _ends(slots):
            along = last - first
            for lane in lanes:
                draw(
                    _curve(canvas, first + (gap + lane) * along, last - (gap - lane) * along, shake)
                )


def highlighter(canvas, slots):
    width, past = canvas.uniform(0.2, 0.8), canvas.uniform(0, 0.42)
    is_round, shake = canvas.maybe(0.5), canvas.uniform(0, 0.05)
    colour = [canvas.randint(215, 255), canvas.randint(40, 180), canvas.randint(120, 255)]
    colour = tuple(canvas.sample(colour, 3)) if canvas.maybe(0.85) else canvas.colour(150, 200, 0)
    with _layer(canvas, colour, canvas.uniform(0.5, 1), canvas.uniform(0, 0.12)) as pen:
        for first, last in _ends(slots):
            over = (last - first) * (past - is_round * min(width / 2, past + 0.05))
            path = first - over + canvas.wobble(shake), last + over + canvas.wobble(shake)
            canvas.line(path, pressure := canvas.randint(190, 255), width, pen)
            for end in path * is_round:
                canvas.dot(end, width / 2, pressure, pen)


def scribbles(canvas, slots):
    """Shading with a pencil, to and fro."""
    count, breadth = canvas.randint(8, 30), canvas.uniform(0.2, 0.4)
    colour, slant = canvas.colour(110, 190, 80), canvas.uniform(-0.15, 0.15)
    with _layer(canvas, colour, canvas.uniform(0.6, 1), 0.2) as pen:
        for first, last in _ends(slots):
            zigzag = np.linspace(-0.3, 1.3, count) + complex(slant, breadth) * (-1) ** np.arange(
                count
            )
            path = [first + (last - first) * at + canvas.wobble(0.025) for at in zigzag]
            canvas.line(path, 255, canvas.uniform(0.025, 0.06), pen)


def doodles(canvas, cells):
    """Rings round single numbers, crosses on borders, ticks and slips of the pen."""
    kind = canvas.choice(["ring", "cross", "slip", "slip", "crease"])
    with _pen(canvas, canvas.uniform(0.015, 0.05)) as (draw, shake):
        for at in map(point, canvas.sample(cells, canvas.randint(1, 7))):
            if kind == "ring":
                circle = np.exp(2j * np.pi * np.linspace(0, 1, 30))
                draw(at + canvas.wobble(shake) + canvas.uniform(0.3, 0.45) * circle)
            elif kind == "cross":
                at, arm = at + canvas.choice([0.5, 0.5j]), canvas.uniform(0.07, 0.13)
                for diagonal in (arm + arm * 1j, arm - arm * 1j):
                    draw(_curve(canvas, at - diagonal, at + diagonal, shake / 3))
            elif kind == "slip":
                at += canvas.uniform(0.15, 0.38) * canvas.choice([1, -1])
                half = canvas.uniform(0.03, 0.25) * np.exp(1j * canvas.gauss(np.pi / 2, 0.4))
                draw(_curve(canvas, at - half, at + half, shake / 2))
    if kind == "crease":
        middle, half = point(canvas.choice(cells)) + canvas.wobble(0.4), canvas.wobble(1)
        half *= 2 * SIDE / abs(half)
        shade = (*canvas.choice([(0, 0, 0), (255, 255, 255)]), canvas.randint(15, 70))
        canvas.line([middle - half, middle + half], shade, canvas.uniform(0.02, 0.2))


def sides_of(slot):
    """The six borders round a slot."""
    around = ((cell, (cell[0] + down, cell[1] + across)) for cell in slot for down, across in WAYS)
    return [(cell, other) for cell, other in around if other not in slot]


def _ends(slots):
    return [(point(first), point(last)) for first, last in slots]


def _curve(canvas, start, end, shake):
    start, end, share = (
        start + canvas.wobble(shake),
        end + canvas.wobble(shake),
        np.linspace(0, 1, 8),
    )
    return start + (end - start) * share + np.sin(np.pi * share) * canvas.wobble(0.7 * shake)


@contextmanager
def _pen(canvas, width, is_firm=False):
    """A function that draws a path in pencil, in ink or on a screen, and how much it shakes."""
    is_by_hand = canvas.maybe(0.9 if canvas.is_paper else 0.3)
    is_pencil = is_by_hand and not is_firm and canvas.maybe(0.5)
    colour = canvas.choice([canvas.ink, canvas.colour(70, 120, 120)])
    if is_pencil or canvas.is_dark:
        colour = canvas.colour(120, 230, 60) if canvas.is_dark else canvas.colour(70, 150, 8)
    with _layer(canvas, colour, 1, 0.2 * is_pencil) as pen:

        def draw(path):
            canvas.line(path, canvas.randint(190, 255) if is_by_hand else 255, width, pen)

        yield draw, canvas.uniform(0.01, 0.055) * is_by_hand


@contextmanager
def _layer(canvas, colour, opacity, grain):
    """A mask to draw on, which then stains the picture without hiding its numbers."""
    mask = Image.new("L", canvas.picture.size)
    yield ImageDraw.Draw(mask)
    cover = np.asarray(mask) * (opacity * (1 + grain * canvas.field(mask.size, 120)))
    blend = ImageChops.lighter if canvas.is_dark else ImageChops.multiply
    colour = tuple(part * 2 // 3 for part in colour) if canvas.is_dark else colour
    stained = blend(canvas.picture, Image.new("RGB", mask.size, colour))
    canvas.picture.paste(stained, mask=Image.fromarray(cover.clip(0, 255).astype(np.uint8)))
