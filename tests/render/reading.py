"""Reads a PDF back by what is on its pages. This shares no code with the drawing."""

import io
from collections import Counter
from functools import cached_property
from itertools import combinations, pairwise
from typing import NamedTuple
from xml.etree import ElementTree

import pdfplumber
from pdfminer.pdftypes import resolve1


class Seen(NamedTuple):
    """A grid or an answer: the number in each cell, and the dominoes that are drawn."""

    numbers: dict
    dominoes: tuple


class Page:
    def __init__(self, page):
        self._page = page
        self.size = (round(page.width, 1), round(page.height, 1))

    @cached_property
    def text(self):
        return " ".join(word["text"] for word in self._words)

    @cached_property
    def marks(self):
        return [mark for marks in self._page.objects.values() for mark in marks]

    @property
    def margins(self):
        """Left, top, right and bottom."""
        left, top, right, bottom = _hull(self.marks)
        return left, top, self.size[0] - right, self.size[1] - bottom

    @property
    def smallest_text(self):
        return min(round(char["size"], 2) for char in self._page.chars)

    @property
    def fonts(self):
        """Whether each font that the page lists is embedded."""
        fonts = map(resolve1, resolve1(self._page.page_obj.resources["Font"]).values())
        return [("FontFile2" in resolve1(font.get("FontDescriptor", {}))) for font in fonts]

    def grids(self):
        frames = [line for line in self._page.lines if _is_black(line) and line["linewidth"] > 1]
        found = []
        for box in _clusters(frames, gap=0.1):
            if box[3] - box[1] > 20:  # not the rule under a title
                uprights = [line for line in _within(self._page.lines, box) if line["width"] == 0]
                edges = sorted({round(line["x0"], 1) for line in uprights})
                columns = round((box[2] - box[0]) / min(b - a for a, b in pairwise(edges)))
                found.append(self._read(box, (box[2] - box[0]) / columns))
        return found

    def answers(self):
        side = min((min(one["width"], one["height"]) for one in self._dominoes), default=0)
        found = []
        for box in _clusters(self._dominoes, gap=0.25 * side):
            dominoes = _within(self._dominoes, box)
            cell = abs(dominoes[0]["width"] - dominoes[0]["height"])
            found.append(self._read(box, cell))
        return found

    @cached_property
    def _words(self):
        return self._page.extract_words(x_tolerance=1, y_tolerance=1, use_text_flow=True)

    @cached_property
    def _dominoes(self):
        outlines = [curve for curve in self._page.curves if curve["stroke"] and _is_black(curve)]
        return [curve for curve in outlines if abs(curve["width"] - curve["height"]) > 5]

    def _read(self, box, cell):
        def place(x, y):
            return int((y - box[1]) / cell), int((x - box[0]) / cell)

        def middle(mark):
            return place((mark["x0"] + mark["x1"]) / 2, (mark["top"] + mark["bottom"]) / 2)

        numbers = {middle(word): int(word["text"]) for word in _within(self._words, box)}
        dots = [curve for curve in _within(self._page.curves, box) if not curve["stroke"]]
        inset = cell / 3
        dominoes = [
            (
                place(at["x0"] + inset, at["top"] + inset),
                place(at["x1"] - inset, at["bottom"] - inset),
            )
            for at in _within(self._dominoes, box)
        ]
        return Seen(numbers or dict(Counter(map(middle, dots))), tuple(sorted(dominoes)))


def read_pdf(path):
    return [Page(page) for page in pdfplumber.open(io.BytesIO(path.read_bytes())).pages]


def svg_texts(svg):
    return [line.text for line in ElementTree.fromstring(svg).findall(".//{*}text")]


def shown(board, pips=False):
    """What a board should read back as. A blank in pips leaves no mark."""
    numbers = {at: n for at, n in board.numbers.items() if n is not None and (n or not pips)}
    return Seen(numbers, tuple(sorted(board.dominoes)))


def _is_black(mark):
    return mark["stroking_color"] in (0, (0,), [0])


def _hull(marks):
    lows = [min(mark[key] for mark in marks) for key in ("x0", "top")]
    return (*lows, *(max(mark[key] for mark in marks) for key in ("x1", "bottom")))


def _within(marks, box):
    left, top, right, bottom = box
    return [
        mark
        for mark in marks
        if left - 0.1 <= (mark["x0"] + mark["x1"]) / 2 <= right + 0.1
        and top - 0.1 <= (mark["top"] + mark["bottom"]) / 2 <= bottom + 0.1
    ]


def _clusters(marks, gap):
    """The boxes round groups of marks that touch, in the order in which they were drawn."""
    groups = {index: [mark] for index, mark in enumerate(marks)}
    owners = list(groups)
    for (i, one), (j, other) in combinations(enumerate(marks), 2):
        if owners[i] != owners[j] and all(
            one[low] <= other[high] + gap and other[low] <= one[high] + gap
            for low, high in (("x0", "x1"), ("top", "bottom"))
        ):
            kept, merged = sorted((owners[i], owners[j]))
            groups[kept] += groups.pop(merged)
            owners = [kept if owner == merged else owner for owner in owners]
    return [_hull(group) for group in groups.values()]
