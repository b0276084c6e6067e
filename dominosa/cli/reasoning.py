"""Showing positions and steps, for `hint` and `explain`."""

import sys
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product

from dominosa.cli.console import ascii_only, say, say_json, terminal_width
from dominosa.core.cells import Cell, Slot
from dominosa.core.errors import NoSolutionError, TimeLimitError
from dominosa.core.verdicts import Verdict
from dominosa.kinds import Entry, kind_of
from dominosa.kinds.reasoning import Step
from dominosa.render.terminal import draw_grid

_LEGEND = {"[ ]": "look here", "x": "ruled out", "*": "domino", "!": "mistake", "?": "possible"}


def say_about(subject: object, fields: Mapping[str, object]) -> None:
    say_json({**kind_of(subject).restated(subject), **fields})


@contextmanager
def json_even_if_stopped(
    subject: object, as_json: bool, known: Mapping[str, object]
) -> Iterator[None]:
    """A puzzle gets its line of JSON even if it has no solution, or the time runs out."""
    try:
        yield
    except (NoSolutionError, TimeLimitError) as error:
        if as_json:
            verdict = Verdict.NONE if isinstance(error, NoSolutionError) else Verdict.UNKNOWN
            say_about(subject, {**known, "verdict": verdict})
        raise


class Position:
    """A grid or a square figure as it stands, which steps move on."""

    def __init__(self, subject: object) -> None:
        self._board = board = Entry(subject).item().board
        self._numbers = dict(board.numbers)
        self._placed, self._walls = list(board.dominoes), list(board.walls)

    @property
    def tiles_left(self) -> int:
        numbers = self._numbers
        known = [one for one, other in self._placed if None not in (numbers[one], numbers[other])]
        return len(numbers) // 2 - len(known)

    def take(self, step: Step) -> None:
        self._placed += step.placed
        self._walls += step.struck
        for (row, column), number in step.written:
            self._numbers |= dict.fromkeys(product((row, row + 1), (column, column + 1)), number)

    def show(
        self, cells: Sequence[Cell] = (), marks: Mapping[Slot, str] = {}, has_walls: bool = True
    ) -> None:
        """With its rows and columns numbered, and a legend of the marks on it."""
        labels = {cell: "." if number is None else number for cell, number in self._numbers.items()}
        rows, columns = range(self._board.rows), range(self._board.columns)
        say(
            draw_grid(
                [[labels.get((row, column)) for column in columns] for row in rows],
                self._placed,
                walls=self._walls if has_walls else (),
                marked_cells=cells,
                marked_slots=marks,
                rulers=True,
                ascii_only=ascii_only(),
                room=terminal_width(),
            )
        )
        used = {*marks.values(), "[ ]" if cells else ""}
        if legend := [f"{mark} {meaning}" for mark, meaning in _LEGEND.items() if mark in used]:
            say("    " + "   ".join(legend))

    def show_steps(self, steps: Sequence[Step]) -> None:
        """With what the steps look at, strike and lay."""
        marks = {slot: "x" for step in steps for slot in step.struck}
        marks |= {slot: "*" for step in steps for slot in step.placed}
        self.show([cell for step in steps for cell in step.cells], marks)


def say_step(step: Step, label: str = "") -> None:
    """Long lines are wrapped on a terminal. The steps of a trial stand indented below it."""
    width = (terminal_width() or sys.maxsize) - 1
    indent = " " * len(label)
    say(
        textwrap.fill(
            f"{step.text} [{step.technique}]",
            max(width, len(label) + 20),
            initial_indent=label,
            subsequent_indent=indent,
            break_on_hyphens=False,
            break_long_words=False,
        )
    )
    for inner in step.steps:
        say_step(inner, f"{indent}  - ")
