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
from dominosa.core.cells import Slot
from dominosa.core.errors import InputError
from dominosa.core.position import parse_pin
from dominosa.squares import Conditions, Figure, Layout
from dominosa.squares.named import NAMED, all_names, figure_named
from dominosa.squares.puzzles import (
    NO_CONDITIONS,
    AnyFigure,
    as_clue_puzzle,
    check_conditions,
    figure_in,
    joined,
)
from dominosa.squares.reading import Found, scan

FIGURE_HELP = (
    f"FIGURE is a name ({', '.join(NAMED)}, or one of the atlas like atlas-17), "
    "a file with outlines or clue puzzles, or - for standard input. The default is classic."
)
_ROWS = re.compile(r"[0-9]{1,9}(\s*,\s*[0-9]{1,9})*")


@dataclass(frozen=True)
class Task:
    """One figure to work on, with the conditions from its file and from the flags together."""

    place: str
    item: AnyFigure
    conditions: Conditions
    walls: tuple[Slot, ...] = ()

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

    def __len__(self) -> int:
        return len(self._found)

    def run(self, handle: Callable[[Task], Status | None]) -> Status:
        """Hand over each task, report each error, and give the highest status."""
        return run_each(self._found, lambda place, item: handle(task_of(place, item, self._asked)))


def task_of(
    place: str, item: AnyFigure, asked: Conditions = NO_CONDITIONS, walls: tuple[Slot, ...] = ()
) -> Task:
    """A layout stands for its figure."""
    own = NO_CONDITIONS if isinstance(item, Layout) else as_clue_puzzle(item).clues
    conditions = joined(own, asked)
    check_conditions(figure_in(item), conditions)
    return Task(place, item, conditions, walls)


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
        asked = Conditions(list(map(parse_pin, pins)), off_rim=off_rim)
        return command(tasks=Tasks(figure, rows, asked), **others)

    return with_tasks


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
    if named := figure_named(argument):
        return iter([(named.name, named)])
    if argument != STANDARD_INPUT and not os.path.lexists(argument):
        hint = f"the named figures are {all_names()}"
        if _ROWS.fullmatch(argument):
            hint = f"for centred rows, write --rows {argument}"
        raise InputError(f"{argument}: there is no such file or figure; {hint}")
    name, text = read_argument(argument)
    return scan(text, name)
