"""The figure and the conditions that a `squares` command is given."""

import functools
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import click

from dominosa.cli.console import Status, run_each
from dominosa.core.arguments import STANDARD_INPUT, files_among, read_argument
from dominosa.core.cells import parse_cell
from dominosa.core.errors import InputError
from dominosa.core.words import listing
from dominosa.squares import Conditions, Figure, Layout
from dominosa.squares.conditions import NO_CONDITIONS, Pin, check_conditions
from dominosa.squares.named import NAMED
from dominosa.squares.puzzles import AnyFigure, as_clue_puzzle, figure_in
from dominosa.squares.reading import Found, scan

FIGURE_HELP = (
    f"FIGURE is a name ({', '.join(NAMED)}), a file with outlines or clue puzzles, "
    "or - for standard input. The default is classic."
)
_PIN = re.compile(r"([^=]+)=\s*([0-9]{1,9})\s*")
_ROWS = re.compile(r"[0-9]{1,9}(\s*,\s*[0-9]{1,9})*")


@dataclass(frozen=True)
class Task:
    """One figure to work on, with the conditions from its file and from the flags together."""

    place: str
    item: AnyFigure
    conditions: Conditions

    @property
    def figure(self) -> Figure:
        return figure_in(self.item)


class Tasks:
    """The figures named on the command line."""

    def __init__(self, argument: str | None, rows: str | None, asked: Conditions) -> None:
        if argument is not None and rows is not None:
            raise InputError(f"give either the figure {argument!r} or --rows, not both")
        self.paths = files_among([argument] if argument else [])
        self._found = list(_scan(argument or "classic") if rows is None else _scan_rows(rows))
        self._asked = asked

    def run(self, handle: Callable[[Task], Status | None]) -> Status:
        """Hand over each task, report each error, and give the highest status."""
        return run_each(self._found, lambda place, item: handle(task_of(place, item, self._asked)))


def task_of(place: str, item: AnyFigure, asked: Conditions = NO_CONDITIONS) -> Task:
    """A layout stands for its figure."""
    own = NO_CONDITIONS if isinstance(item, Layout) else as_clue_puzzle(item).clues
    conditions = Conditions(
        own.pins + asked.pins,
        off_rim=own.off_rim + asked.off_rim,
        dominoes=own.dominoes + asked.dominoes,
    )
    check_conditions(figure_in(item), conditions)
    return Task(place, item, conditions)


def figure_arguments(command: Callable[..., Status | None]) -> Callable[..., Status | None]:
    """Give a command FIGURE, --rows, --pin and --off-rim, which it receives as `tasks: Tasks`."""

    @click.argument("figure", required=False)
    @click.option("--rows", metavar="5,4,5", help="A figure of centred rows with so many squares.")
    @click.option(
        "--pin",
        "pins",
        multiple=True,
        metavar="r1c8=6",
        help="The square holding that cell shows that number. May be repeated.",
    )
    @click.option(
        "--off-rim",
        type=int,
        multiple=True,
        metavar="N",
        help="The number N is nowhere on the outer edge. May be repeated.",
    )
    @functools.wraps(command)
    def with_tasks(
        figure: str | None,
        rows: str | None,
        pins: Sequence[str],
        off_rim: Sequence[int],
        **others: Any,
    ) -> Status | None:
        asked = Conditions(list(map(_parse_pin, pins)), off_rim=off_rim)
        return command(tasks=Tasks(figure, rows, asked), **others)

    return with_tasks


def _parse_pin(text: str) -> Pin:
    if not (match := _PIN.fullmatch(text)):
        raise InputError(f"cannot read --pin {text!r}; write a cell and a number, like r1c8=6")
    return parse_cell(match[1]), int(match[2])


def _scan_rows(text: str) -> Iterator[tuple[str, Found]]:
    if not _ROWS.fullmatch(text.strip()):
        raise InputError(f"cannot read --rows {text!r}; write the squares in each row, like 5,4,5")
    lengths = [int(length) for length in text.split(",")]
    name = ",".join(map(str, lengths))
    try:
        yield f"rows {name}", Figure.from_rows(lengths)
    except InputError as error:
        yield f"rows {name}", error


def _scan(argument: str) -> Iterator[tuple[str, Found]]:
    """A name is never taken for a file: write ./classic for that."""
    if argument.lower() in NAMED:
        return iter([(argument.lower(), NAMED[argument.lower()])])
    if argument != STANDARD_INPUT and not os.path.lexists(argument):
        hint = f"the named figures are {listing(NAMED)}"
        if _ROWS.fullmatch(argument):
            hint = f"for centred rows, write --rows {argument}"
        raise InputError(f"{argument}: there is no such file or figure; {hint}")
    name, text = read_argument(argument)
    return scan(text, name)
