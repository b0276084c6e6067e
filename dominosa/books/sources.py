"""What a section asks to have made: its design or figure, and new things to fill it with."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from dominosa import squares
from dominosa.books.batches import Batch, until_spent
from dominosa.books.recipe import Section
from dominosa.core.cells import cells_of
from dominosa.core.deadline import Deadline
from dominosa.core.errors import located
from dominosa.core.limits import check_givens
from dominosa.core.verdicts import Level
from dominosa.formats.shapes import outline_rows, read_shape
from dominosa.grids.generator.design import Design, make_design
from dominosa.kinds import Entry
from dominosa.render.items import Item, stand_in
from dominosa.squares import Challenge, CluePuzzle, Figure, Layout
from dominosa.squares.kind import new_entry
from dominosa.squares.named import as_figure

_ROWS = re.compile(r"[0-9]{1,3}(?: *, *[0-9]{1,3})*")
_MOST_FRUITLESS_FIGURES = 10


def stand_ins(section: Section) -> list[Item]:
    """Items to try the layout with before any long work. Only new Dominosa puzzles are exact."""
    if section.kind != "dominosa":
        with located("figure"):
            return [Entry(_figure(section) or as_figure("tiny")).item()]
    is_new = section.source == "dominosa"
    design = _design(section) if is_new else make_design(1, None, None, False)
    item = stand_in(cells_of(design.shape), design.tiles)
    if not is_new:
        return [item]
    with located("givens"):
        check_givens(design.dominoes, section.givens)
    return [replace(item, level=section.level or Level.MEDIUM)] * section.count


def whole_batch(section: Section, seed: int, deadline: Deadline) -> Batch:
    level = section.level or Level.MEDIUM
    return Batch(section.count, _design(section), level, section.givens, seed, deadline)


def new_figures(
    section: Section, seed: int, avoid: Sequence[Layout], deadline: Deadline
) -> Iterator[Entry]:
    """Clue puzzles or challenges for as long as there are any. `avoid` has answers in the book."""

    def made(figure: Figure, count: int, seed: int) -> Iterator[CluePuzzle | Challenge]:
        if section.kind == "challenges":
            return squares.challenges(figure, count, seed=seed, time_limit=deadline.remaining)
        return squares.clue_puzzles(
            figure,
            count,
            seed=seed,
            extra=section.extra_clues,
            level=section.level,
            avoid=[answer for answer in avoid if answer.figure == figure],
            time_limit=deadline.remaining,
        )

    def on_other_figures() -> Iterator[CluePuzzle | Challenge]:
        """Not every figure has a puzzle of every level."""
        fruitless = 0
        figures = squares.invent(sys.maxsize, seed=seed, time_limit=deadline.remaining)
        for figure, its_seed in zip(until_spent(figures), count(seed)):
            found = list(
                until_spent(made(figure, 1, its_seed), fruitless < _MOST_FRUITLESS_FIGURES)
            )
            fruitless = 0 if found else fruitless + 1
            yield from found

    given = _figure(section)
    for subject in until_spent(made(given, sys.maxsize, seed)) if given else on_other_figures():
        yield new_entry(subject, deadline)


def _design(section: Section) -> Design:
    with located("shape"):
        outline = section.shape and outline_rows(section.shape)
        shape = read_shape(section.shape_file) if section.shape_file else outline
    return make_design(section.order, section.tiles, shape or None, False)


def _figure(section: Section) -> Figure | None:
    """The figure that a section names, lists the rows of or draws. None stands for new ones."""
    text = section.figure.strip()
    if _ROWS.fullmatch(text):
        return Figure.from_rows(map(int, text.split(",")))
    if "#" in text:
        return Figure(text)
    return None if text.lower() == "new" else as_figure(text)
