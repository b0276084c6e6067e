"""Made-up photos and screenshots of marked grids, and what the networks should say of them."""

import cv2
import marks
import numpy as np
from canvas import CELLS, MARGIN, SIDE, Canvas, brightness, point
from fonts import glyph
from marks import SQUARE, sides_of
from PIL import Image, ImageOps

from dominosa.pictures.digits import EMPTY, NOT_A_NUMBER, windows_of
from dominosa.pictures.drawn_dominoes import WAYS, features, straighten
from dominosa.pictures.ink import Pyramid
from dominosa.pictures.lattice import Lattice
from dominosa.render.dominoes import pips_of

STYLES = {
    marks.tiles: 30,
    marks.fills: 10,
    marks.walled: 10,
    marks.loops: 20,
    marks.strokes: 16,
    marks.highlighter: 9,
    marks.scribbles: 3,
    None: 2,  # the rule between the halves is left out
}
SLOW_STYLES = {marks.walled: 130, marks.scribbles: 40, marks.fills: 25}
NOT_NUMBERS = [*"AEFHKMNPRUVWXYacdefhkmnpruvwxy#%&*+=?<>", "of", "to", "in", "is", "an", "we"]
NOT_NUMBERS += ["the", "and", "ne", "re", "ur", "est", "0-1", "2-3", "4-6", "1-5", "3-3"]
SLOTS = [
    (cell, other)
    for cell in CELLS
    for other in ((cell[0], cell[1] + 1), (cell[0] + 1, cell[1]))
    if other in CELLS
]


def examples(seed, families, is_hard, is_sparse):
    """For each network, its inputs from one picture and their classes.

    A sparse picture has few dominoes, mostly in the styles that are slow to be learnt.
    """
    canvas = Canvas(seed, is_hard)
    cells = [cell for cell in CELLS if not canvas.maybe(0.15)] if canvas.maybe(0.12) else CELLS
    height = canvas.uniform(0.28, 0.6) * min(1, 1.2 * canvas.aspect)
    if is_cramped := canvas.maybe(0.1):  # as in lines of text
        height = canvas.uniform(0.6, 0.8) * min(1, 1.35 * canvas.aspect)
    slots = (
        []
        if is_cramped or canvas.maybe(0.45 if is_hard else 0.22)
        else _some_dominoes(canvas, cells)
    )
    styles, font = STYLES, canvas.choice(canvas.choice(families))
    if is_sparse:
        styles, slots = STYLES | SLOW_STYLES, slots[: canvas.randint(1, 7)]
    slots, classes = _draw(canvas, cells, slots, styles, height, font)
    pixels, pitch = canvas.shot(height)
    steps = np.array([1j, canvas.aspect]) * pitch
    weights = np.array([MARGIN * steps.sum() - SQUARE, *steps, 0, 0, 0])
    errors = np.array([canvas.wobble(spread) for spread in (0.03, 0.005, 0.005, 0, 0.001, 0)])
    weights += errors * pitch * canvas.random()
    size = height * pitch * canvas.triangular(0.8, 1.42, 1.03)
    lattice = Lattice(dict.fromkeys(cells, 0), size, weights.astype(np.complex64))

    is_cell = np.array([cell in cells for cell in CELLS]).reshape(SIDE, SIDE)
    straight = straighten(Image.fromarray(pixels), lattice, range(SIDE), range(SIDE))
    ways = np.full((SIDE, SIDE), len(WAYS))
    for first, last in slots:
        ways[first] = last[0] - first[0]
        ways[last] = ways[first] + 2
    pyramid = Pyramid(np.asarray(Image.fromarray(pixels).convert("L")), enlarged=False)
    return {
        "dominoes": (features(straight, is_cell)[None], ways[None]),
        "digits": (
            windows_of(pyramid, lattice, list(classes)),
            np.array(list(classes.values()))[:, None, None],
        ),
    }


def _some_dominoes(canvas, cells):
    """From one domino to a whole tiling."""
    if cells is CELLS and canvas.maybe(0.25):
        slots = {((r, c), (r, c + 1)) for r, c in CELLS if c % 2 == 0}
        for r, c in canvas.choices(CELLS, k=300):
            flat = {((r, c), (r, c + 1)), ((r + 1, c), (r + 1, c + 1))}
            upright = {((r, c), (r + 1, c)), ((r, c + 1), (r + 1, c + 1))}
            if flat <= slots or upright <= slots:
                slots ^= flat | upright
        return canvas.sample(sorted(slots), len(slots) - canvas.choice([0, 0, 1, 3]))
    slots, free = [], set(cells)
    for slot in canvas.sample(SLOTS, canvas.randint(2, 35)):
        if free.issuperset(slot):
            slots.append(slot)
            free -= set(slot)
    return slots


def _draw(canvas, cells, slots, styles, height, font):
    """The dominoes that the picture ends up showing, and the class of each cell's number."""
    style, other_style = canvas.choices(list(styles), list(styles.values()), k=2)
    if canvas.is_hard and len(slots) < 15 and canvas.maybe(0.3):
        style = marks.fills
    is_mixed = style is marks.tiles and other_style and canvas.maybe(0.2)
    count = len(slots) // 2 if is_mixed else len(slots)
    groups = [(style, slots[:count]), (other_style, slots[count:])]
    free = [cell for cell in cells if not any(cell in slot for slot in slots)]
    is_unruled_inside = style is None or (style is marks.walled and canvas.maybe(0.3))

    def mark(*now):
        for one, some in groups:
            if one in now and some:
                one(canvas, some)

    _shade(canvas, cells, free)
    mark(marks.fills)
    _rule(canvas, cells, slots if is_unruled_inside else [])
    mark(marks.tiles)
    if canvas.maybe(0.15):
        colours, radius = [canvas.tint(), canvas.tint()], canvas.uniform(0.3, 0.42)
        for cell in canvas.sample(cells, canvas.randint(2, 12)):
            canvas.dot(point(cell), max(radius, 0.7 * height), canvas.choice(colours))
    classes = _write(canvas, cells, height, font)
    mark(marks.walled, marks.loops, marks.strokes, marks.highlighter, marks.scribbles)
    borders = [slot for slot in SLOTS if slot not in slots]
    walls = canvas.sample(borders, canvas.randint(1, 14)) if canvas.maybe(0.17) else []
    if walls:
        marks.walls(canvas, walls)
    if canvas.maybe(0.3):
        marks.doodles(canvas, cells)
    if style is marks.walled:  # two free cells that are shut in look just the same
        shut = {cell for slot in slots for cell in slot}
        slots = slots + [
            slot
            for slot in SLOTS
            if set(slot) <= set(free)
            and slot not in walls
            and all(other in shut or other not in CELLS for _, other in sides_of(slot))
        ]
    return slots, classes


def _shade(canvas, cells, free):
    """Grounds that mean nothing: holes, a chessboard, stripes, patches and lone cells."""
    colour, kind = canvas.tint(), canvas.random()
    if canvas.maybe(0.5):
        for cell in set(CELLS) - set(cells):
            canvas.box(point(cell), point(cell), SQUARE, colour)
    pale = (*colour, canvas.randint(25, 110))
    patterns = [
        lambda row, column: (row + column) % 2,
        lambda row, column: row % 2,
        lambda row, column: column % 2,
        lambda row, column: (row // 3 + column // 3) % 2,
    ]
    if kind < 0.08:
        is_shaded = canvas.choice(patterns)
        for at in (point(cell) for cell in cells if is_shaded(*cell)):
            canvas.box(at, at, SQUARE, pale)
    elif kind < 0.18:
        parity = canvas.randrange(2)
        for cell in free:
            if sum(cell) % 2 == parity and canvas.maybe(0.35):
                canvas.box(point(cell), point(cell), SQUARE, canvas.choice([colour, pale]))
    elif kind < (0.6 if canvas.is_hard else 0.3) and canvas.is_paper:
        for at in map(point, cells):
            blotch = (*canvas.colour(100, 300, 10), canvas.randint(0, 30))
            canvas.box(at, at, canvas.uniform(0.6, 0.95) * SQUARE, blotch)


def _rule(canvas, cells, left_out):
    """No lines, a box for each cell, or rules: even or uneven, solid or dashed."""
    kind, width = canvas.random(), canvas.uniform(0.01, 0.045)
    colour, strength = (
        canvas.choice([canvas.ink, canvas.ink, canvas.tint()]),
        canvas.uniform(140 if left_out else 40, 300),
    )
    if kind < 0.08 and not left_out:
        reach, radius = canvas.uniform(0.82, 0.97) * SQUARE, canvas.choice([0, 0.1, 0.2, 0.45])
        fill = canvas.choice([None, (*canvas.tint(), 70)])
        outline = canvas.choice([colour, None]) if fill else colour
        for at in map(point, cells):
            canvas.box(at, at, reach, fill, outline, width, radius)
    elif kind < 0.75 or left_out:
        period, phase = canvas.choice([2, 3, 3, 99, 99, 99, 99, 99]), canvas.randrange(3)
        if canvas.is_hard and canvas.maybe(0.4):
            period, width = canvas.choice([2, 3, 3]), width / 2
        unevenness, fading = canvas.choice([0, 0, 0.4]), canvas.choice([0, 0, 0.04, 0.15])
        dashes = canvas.choice([1] * 9 + [3, 6])
        widths = {
            (axis, line): width * canvas.uniform(1 - unevenness, 1 + unevenness)
            + 0.035 * (line % period == phase and period < SIDE)
            for axis in range(2)
            for line in range(-1, SIDE)
        }
        sides = {tuple(sorted(side)) for cell in cells for side in sides_of([cell])}
        for first, last in sorted(sides - set(left_out)):
            axis, along = last[1] - first[1], 1j * (point(last) - point(first))
            opacity = min(255, strength) * (
                canvas.uniform(0.25, 0.8) if canvas.maybe(fading) else 1
            )
            start = (point(first) + point(last) - along) / 2
            for dash in range(dashes):
                ends = start + along * (dash + np.array([0, 1 if dashes == 1 else 0.55])) / dashes
                canvas.line(ends, (*colour, int(opacity)), widths[axis, first[axis]])
    if canvas.maybe(0.55):
        reach = SQUARE * canvas.choice([1.06, 1.06, canvas.uniform(1, 1.9)])
        canvas.box(0, (SIDE - 1) * (1 + 1j), reach, None, canvas.ink, canvas.uniform(0.03, 0.1))


def _write(canvas, cells, height, font):
    """Numbers or pips in the cells, and odds and ends round them."""
    feature = canvas.choices(["lnum", "onum", "zero", "tnum"], [55, 17, 8, 20])[0]
    has_pips, spread = canvas.maybe(0.1), canvas.uniform(0.75, 1.05)
    highest = NOT_A_NUMBER - 1 if canvas.maybe(0.4) and height < 0.58 * canvas.aspect else 9
    scale = height * canvas.scale / glyph(font, "8", feature).height
    stretch, slant = (
        canvas.uniform(0.82, 1.15),
        canvas.choice([0, 0, 0, canvas.uniform(-0.1, 0.25)]),
    )
    bend = scale * np.array([[stretch, -slant], [0, 1]])
    weight = canvas.choice([0, 0, 0, 0.4, 0.8])
    scatter = canvas.choice([0.01, 0.04, 0.11]) * height * (1 + 0.4 * canvas.is_hard)
    outside = [(r, c) for r in (-1, SIDE) for c in range(SIDE)]
    outside = canvas.sample(outside + [cell[::-1] for cell in outside], 5)
    classes = dict.fromkeys(outside + CELLS, EMPTY)
    for cell in cells + outside[: canvas.choice([0, 0, 3])]:
        at, number = point(cell) + canvas.wobble(scatter), canvas.randint(0, highest)
        ground = canvas.picture.getpixel(tuple(map(int, canvas.pixel(point(cell)))))
        is_legible = abs(brightness(ground) - brightness(canvas.ink)) > 85
        ink = canvas.ink if is_legible else canvas.against(ground)
        if has_pips:
            for x, y, radius in pips_of(number := number % 10):
                canvas.dot(point(cell) + spread * (complex(x, y) - SQUARE), spread * radius, ink)
            classes[cell] = NOT_A_NUMBER if number else EMPTY
            continue
        mask, classes[cell] = glyph(font, str(number), feature), number
        if canvas.maybe(0.08) or cell in outside:
            mask, classes[cell] = _no_number(canvas, font), NOT_A_NUMBER
        _stamp(canvas, mask, at, ink, bend, weight)
    return classes


def _stamp(canvas, mask, at, ink, bend, weight):
    """A glyph that is made so much bolder, and is scaled and slanted by a matrix."""
    mask, side = np.pad(np.asarray(mask), 1), 3 * canvas.scale // 2
    mask = cv2.addWeighted(mask, 1 - weight, cv2.dilate(mask, None), weight, 0)
    corner, rest = np.divmod(np.subtract(canvas.pixel(at), side / 2), 1)
    shift = side / 2 + rest - 0.5 - bend @ np.subtract(mask.shape[::-1], 1) / 2
    mask = cv2.warpAffine(mask, np.c_[bend, shift], (side, side))
    canvas.picture.paste(ink, tuple(map(int, corner)), Image.fromarray(mask))


def _no_number(canvas, font):
    """Letters, a blot, or a digit that is not upright."""
    if canvas.maybe(0.05):
        return ImageOps.invert(Image.radial_gradient("L").point(lambda v: 255 * (v > 180))).reduce(
            7
        )
    if canvas.maybe(0.5):
        return glyph(font, canvas.choice(NOT_NUMBERS), "lnum")
    digit = canvas.choice("0123456789")
    turn = canvas.choice([90, 180, 270] if digit in "23457" else [90, 270])
    return glyph(font, digit, "lnum").rotate(turn, expand=True)
