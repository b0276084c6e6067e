"""What must hold for every page, checked on its shapes."""

import numpy as np

from dominosa.render.shapes import Lines, Text, flattened


def check_page(page, typeface, margins, smallest_text=7):
    """`margins` are left, top, right and bottom."""
    texts, strokes = [], []
    for x, y, shape in flattened(page):
        if isinstance(shape, Text):
            assert shape.size >= smallest_text - 1e-6, shape
            width = typeface.width(shape.text, shape.bold) * shape.size
            left, base = x + shape.x - shape.align * width, y + shape.y
            drop = 0 if shape.text.isdigit() else 0.2 * shape.size
            texts.append((left, base - 0.75 * shape.size, left + width, base + drop))
            continue
        assert shape.stroke == 0 or shape.stroke >= 0.75, shape
        if isinstance(shape, Lines):
            boxes = shape.segments
        else:
            assert shape.fill in (None, 1) or shape.fill <= 0.9, shape
            right, bottom = shape.x + shape.width, shape.y + shape.height
            boxes = [(shape.x, shape.y, right, shape.y), (shape.x, bottom, right, bottom)]
            boxes += [(shape.x, shape.y, shape.x, bottom), (right, shape.y, right, bottom)]
        half = shape.stroke / 2
        strokes += [
            (x + a - half, y + b - half, x + c + half, y + d + half)
            for a, b, c, d in boxes
            if b <= d  # all but the stroke that ticks a tile off
        ]
    left, top, right, bottom = (margin - 0.01 for margin in margins)
    for box in texts + strokes:
        assert left <= box[0] and box[2] <= page.width - right, box
        assert top <= box[1] and box[3] <= page.height - bottom, box
    if texts:
        words, marks = np.array(texts)[:, None], np.array(texts + strokes)[None]
        apart = (words[..., :2] >= marks[..., 2:] - 0.01) | (
            marks[..., :2] >= words[..., 2:] - 0.01
        )
        touching = (~apart.any(axis=-1)).sum(axis=1)
        assert (touching == 1).all(), texts[touching.argmax()]  # each meets only itself
