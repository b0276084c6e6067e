"""Showing positions and steps, for `hint` and `explain`."""

import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from dominosa.cli.console import ascii_only, say, say_json, terminal_width
from dominosa.core.cells import Cell, Slot
from dominosa.core.errors import NoSolutionError, TimeLimitError
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Verdict
from dominosa.kinds.grid import json_fields
from dominosa.logic import Step
from dominosa.render.terminal import draw_grid

_LEGEND = {"[ ]": "look here", "x": "ruled out", "*": "domino", "!": "mistake", "?": "possible"}


@contextmanager
def json_even_if_stopped(
    puzzle: Puzzle, as_json: bool, known: Mapping[str, object]
) -> Iterator[None]:
    """A puzzle gets its line of JSON even if it has no solution, or the time runs out."""
    try:
        yield
    except (NoSolutionError, TimeLimitError) as error:
        if as_json:
            verdict = Verdict.NONE if isinstance(error, NoSolutionError) else Verdict.UNKNOWN
            say_json({**json_fields(puzzle), **known, "verdict": verdict})
        raise


def say_position(
    puzzle: Puzzle,
    placed: Iterable[Slot],
    walls: Iterable[Slot] = (),
    cells: Sequence[Cell] = (),
    marks: dict[Slot, str] | None = None,
) -> None:
    """The grid with its rows and columns numbered, and a legend of the marks on it."""
    say(
        draw_grid(
            puzzle.grid,
            placed,
            walls=walls,
            marked_cells=cells,
            marked_slots=marks,
            rulers=True,
            ascii_only=ascii_only(),
            room=terminal_width(),
        )
    )
    used = {*(marks or {}).values(), "[ ]" if cells else ""}
    if legend := [f"{mark} {meaning}" for mark, meaning in _LEGEND.items() if mark in used]:
        say("    " + "   ".join(legend))


def say_marked(
    puzzle: Puzzle, placed: Iterable[Slot], walls: Iterable[Slot], steps: Sequence[Step]
) -> None:
    """A position, with what the steps look at, strike and lay."""
    marks = {slot: "x" for step in steps for slot in step.struck}
    marks |= {slot: "*" for step in steps for slot in step.placed}
    say_position(puzzle, placed, walls, [cell for step in steps for cell in step.cells], marks)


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
