"""Outlines, clue puzzles, challenges and layouts as a person types them."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field

from dominosa.core.cells import Slot, cell_name, parse_slot, slot_name
from dominosa.core.errors import InputError, NoSolutionError, located
from dominosa.core.limits import check_cells
from dominosa.core.messages import Line, at
from dominosa.core.phrases import Phrase
from dominosa.core.position import NO_PROGRESS, Progress, parse_pins
from dominosa.squares.checker import check
from dominosa.squares.figure import CELL, GAP, Figure, corner_of
from dominosa.squares.puzzles import (
    AnyFigure,
    Challenge,
    CluePuzzle,
    Conditions,
    Layout,
    as_clue_puzzle,
)
from dominosa.squares.solve import lay_out
from dominosa.squares.solvers import LISTABLE_ORDER

_CELL_NAME = re.compile(r"\br[0-9]+c[0-9]+", re.IGNORECASE)
_LABEL = re.compile(r"(given )?domino(e?s)?\s*(:|$)", re.IGNORECASE)
_MOVES = re.compile(r"(numbers?|placed|walls?)\s*:(.*)", re.IGNORECASE)
_DASH = re.compile(r"\s*[-\u2010-\u2015\u2212]\s*")
_SEPARATORS = re.compile(r"[\s,;]+")
_SPACED_MARK = re.compile(r"[#.]|[0-9]|1[0-9]")
_WORD = re.compile(r"[^\W\d_]{2}")
_NOTE = re.compile(
    r"kind: *(?P<kind>layout|challenge|clue puzzle)|solutions: *(?P<solutions>[0-9][0-9,]{0,40})"
    r"|off-rim:(?P<off_rim>(?:[ ,]+[0-9]{1,2})+)|task: (?P<task>.*\. There (?:is|are) .*)",
    re.IGNORECASE,
)
_LINE_WIDTH = 90

NumberedLine = tuple[int, str]
"""A line's number, from 1, and its text."""


@dataclass
class Block:
    """The lines of one figure: words above, the outline, and dominoes and moves below."""

    heading: list[NumberedLine] = field(default_factory=list)
    rows: list[NumberedLine] = field(default_factory=list)
    dominoes: list[NumberedLine] = field(default_factory=list)

    @property
    def first_line(self) -> int:
        return (self.rows or self.dominoes or self.heading)[0][0]

    @property
    def notes(self) -> dict[str, str]:
        """What the `key: value` lines of the heading say."""
        matches = filter(None, (_NOTE.fullmatch(line.strip()) for _, line in self.heading))
        return {str(match.lastgroup): match[match.lastgroup or 0].lower() for match in matches}

    @property
    def title(self) -> str:
        lines = (line.strip() for _, line in self.heading)
        return next((line.lstrip(CELL).strip() for line in lines if not _NOTE.fullmatch(line)), "")


def blocks(text: str) -> Iterator[Block]:
    """A blank line ends an outline, so a file may hold many."""
    block = Block()
    is_closed = False
    for number, line in enumerate(text.splitlines(), 1):
        words = line.strip()
        if not words:
            is_closed = bool(block.rows)
        elif block.rows and (
            _LABEL.match(words) or _CELL_NAME.search(words) or _is_bare_key(words)
        ):
            block.dominoes.append((number, words))
            is_closed = True
        else:
            if is_closed:
                yield block
                block = Block()
                is_closed = False
            is_heading = not block.rows and (_WORD.search(words) or _CELL_NAME.search(words))
            (block.heading if is_heading else block.rows).append((number, line.rstrip()))
    if block.rows or block.heading:
        yield block


def _is_bare_key(line: str) -> bool:
    return line.endswith(":") and _MOVES.fullmatch(line) is not None


def read_block(block: Block) -> AnyFigure:
    """A bare outline is a figure, and one with clues a clue puzzle, unless `kind:` differs."""
    for number, line in block.heading:
        if _CELL_NAME.match(_LABEL.sub("", line.strip()).strip()):
            raise InputError(at(Line(number), Phrase("typed_figure.dominoes_above")))
        if (moves := _MOVES.match(line.strip())) and _CELL_NAME.match(moves[2].strip()):
            raise InputError(at(Line(number), Phrase("typed_figure.moves_above")))
    if not block.rows:
        number, line = block.heading[0]
        raise InputError(
            at(Line(number), Phrase("typed_figure.no_outline", text=repr(line.strip()[:40])))
        )
    rows = _marks(block.rows)
    dominoes, progress = _below(block.dominoes)
    pins = {
        (row, column): int(mark)
        for row, marks in enumerate(rows)
        for column, mark in enumerate(marks)
        if mark not in (CELL, GAP)
    }
    outline = ["".join(GAP if mark == GAP else CELL for mark in marks) for marks in rows]
    notes = block.notes
    off_rim = map(int, re.findall("[0-9]+", notes.get("off_rim", "")))
    clues = Conditions(pins, dominoes=dominoes, off_rim=off_rim)
    if not clues and not progress and "kind" not in notes:
        return Figure(outline, block.title)
    puzzle = CluePuzzle(Figure(outline), clues, title=block.title, progress=progress)
    if notes.get("kind") == "challenge":
        return _challenge(puzzle, notes.get("solutions"))
    return _layout(puzzle) if notes.get("kind") == "layout" else puzzle


def _layout(puzzle: CluePuzzle) -> Layout:
    figure, shown = Figure(puzzle.figure.outline, puzzle.title), puzzle.shown
    if len(shown) < len(figure.cells):
        raise InputError(Phrase("typed_figure.unfinished"))
    layout = Layout(figure, tuple(map(shown.__getitem__, figure.squares)), puzzle.clues.dominoes)
    if faults := check(layout, puzzle.clues):
        raise InputError(Phrase("typed_figure.wrong_layout", fault=faults[0]))
    return layout


def _challenge(puzzle: CluePuzzle, solutions: str | None) -> Challenge:
    """The text gives no answer away, so one is found."""
    if solutions is None or puzzle.figure.order > LISTABLE_ORDER:
        raise InputError(Phrase("typed_figure.challenge_form", most=LISTABLE_ORDER))
    figure, clues = puzzle.figure, puzzle.clues
    pins = {(corner_of(figure, cell), number) for cell, number in clues.pins}
    conditions = Conditions(pins, off_rim=clues.off_rim, dominoes=clues.dominoes)
    try:
        answer = lay_out(figure, conditions)
    except NoSolutionError as error:
        raise InputError(Phrase("typed_figure.no_challenge", reason=error.message)) from None
    count = int(solutions.replace(",", ""))
    return Challenge(figure, conditions, count, answer, puzzle.title, puzzle.progress)


def _marks(rows: list[NumberedLine]) -> list[list[str]]:
    """Each row's marks, which are either all set apart by spaces or all run together."""
    check_cells(sum(len(line) for _, line in rows))
    spaced = [line.split() for _, line in rows]
    if all(_SPACED_MARK.fullmatch(mark) for marks in spaced for mark in marks):
        for (number, _), marks in zip(rows, spaced, strict=True):
            if len(marks) != len(spaced[0]):
                fault = Phrase(
                    "typed_figure.ragged", marks=len(marks), first=rows[0][0], wanted=len(spaced[0])
                )
                raise InputError(at(Line(number), fault))
        return spaced
    lines = textwrap.dedent("\n".join(line.replace("\xa0", " ") for _, line in rows)).split("\n")
    for (number, _), line in zip(rows, lines, strict=True):
        if stray := re.search(r"[^#.0-9\s]", line):
            raise InputError(at(Line(number), Phrase("typed_figure.stray", mark=repr(stray[0]))))
    for (number, _), line in zip(rows, lines, strict=True):
        if re.search(r"\s", line.lstrip(" ")):
            raise InputError(at(Line(number), Phrase("typed_figure.spacing")))
    return [list(line.replace(" ", GAP)) for line in lines]


def _below(lines: list[NumberedLine]) -> tuple[list[Slot], Progress]:
    """The given dominoes, and the player's moves."""
    dominoes, progress = [], NO_PROGRESS
    for number, text in lines:
        with located(Line(number)):
            if not (moves := _MOVES.fullmatch(text)):
                dominoes += _slots(_LABEL.sub("", text, count=1))
            elif moves[1].lower().startswith("number"):
                progress += Progress(parse_pins(moves[2]))
            elif moves[1].lower() == "placed":
                progress += Progress(placed=_slots(moves[2]))
            else:
                progress += Progress(walls=_slots(moves[2]))
    return dominoes, progress


def _slots(text: str) -> list[Slot]:
    return [parse_slot(name[:40]) for name in _SEPARATORS.split(_DASH.sub("-", text)) if name]


def to_text(item: AnyFigure) -> str:
    """The text that a person would type for it."""
    if isinstance(item, Figure):
        return "\n".join([*_heading(item.name, "figure"), *item.outline]) + "\n"
    puzzle = as_clue_puzzle(item)
    shown, width = puzzle.shown, len(str(item.figure.order))
    rows = [
        " ".join(
            str(shown.get((row, column), mark)).rjust(width) for column, mark in enumerate(marks)
        )
        for row, marks in enumerate(item.figure.outline)
    ]
    below = {
        "": map(slot_name, puzzle.clues.dominoes),
        "numbers: ": (f"{cell_name(cell)}={number}" for cell, number in puzzle.progress.numbers),
        "placed: ": map(slot_name, puzzle.progress.placed),
        "walls: ": map(slot_name, puzzle.progress.walls),
    }
    for key, names in below.items():
        lines = textwrap.wrap(" ".join(names), _LINE_WIDTH, break_on_hyphens=False)
        rows += [key + line for line in lines]
    heading = _heading(puzzle.title, "puzzle")
    return "\n".join([*heading, *_notes(item, puzzle.clues), *rows]) + "\n"


def _notes(item: Layout | CluePuzzle | Challenge, clues: Conditions) -> Iterator[str]:
    if isinstance(item, Layout):
        yield "kind: layout"
    elif isinstance(item, Challenge):
        yield from ("kind: challenge", f"task: {item.text}", f"solutions: {item.solutions}")
    elif not clues or len(item.shown) == len(item.figure.cells):
        yield "kind: clue puzzle"  # or it would pass for a bare figure, or for a Dominosa grid
    if clues.off_rim:
        yield f"off-rim: {' '.join(map(str, clues.off_rim))}"


def _heading(title: str, noun: str) -> list[str]:
    """A title without a word in it, such as 5,4,5, would pass for a row of the outline."""
    line = " ".join(title.split())
    return [line if _WORD.search(line) else f"{noun} {line}"] if line else []
