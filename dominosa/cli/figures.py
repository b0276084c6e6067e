"""The flags that name a square figure and put conditions on it."""

import functools
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import click

from dominosa.actions.read import Named
from dominosa.cli.console import Status
from dominosa.cli.inputs import STANDARD_INPUT, Inputs, optional_puzzle_files
from dominosa.cli.options import given_flags
from dominosa.core.errors import InputError, located
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Phrase
from dominosa.core.position import parse_pin
from dominosa.kinds import Entry, Search

Command = Callable[..., Status]

_ROWS = re.compile(r"\s*[0-9]{1,9}(\s*,\s*[0-9]{1,9})*\s*")
_ONLY_FOR_FIGURES = ("pins", "off_rim", "seed", "state", "cluster")

rows_option = click.option(
    "--rows", metavar="5,4,5", help="A figure of centred rows with so many squares."
)


def condition_options(command: Command) -> Command:
    """Give a command `--pin` and `--off-rim`, which it receives in a `search`."""

    @click.option(
        "--pin",
        "pins",
        multiple=True,
        metavar="r1c8=6",
        help="The figure's square at that cell shows that number. May be repeated.",
    )
    @click.option(
        "--off-rim",
        type=int,
        multiple=True,
        metavar="N",
        help="The number N is nowhere on the figure's outer edge. May be repeated.",
    )
    @functools.wraps(command)
    def with_conditions(pins: Sequence[str], off_rim: Sequence[int], **others: Any) -> Status:
        search = Search(pins=[parse_pin(pin) for pin in pins], off_rim=off_rim)
        return command(search=search, **others)

    return with_conditions


def puzzles_or_figures(command: Command) -> Callable[..., Status | None]:
    """Give a command `FILE...`, or a figure in its place, which it receives as `inputs`."""

    @optional_puzzle_files
    @click.option(
        "--as-figure",
        is_flag=True,
        help="Take only square figures, and a finished layout as its figure and not as a grid. "
        "Without FILE, take classic.",
    )
    @rows_option
    @functools.wraps(command)
    def with_inputs(
        inputs: Inputs | None, as_figure: bool, rows: str | None, **others: Any
    ) -> Status:
        if as_figure or rows is not None:
            inputs = figure_inputs(inputs, rows)
        if inputs is None:
            raise click.UsageError("Missing argument 'FILE...'.")
        return command(inputs=inputs, **others)

    return with_inputs


def figure_inputs(files: Inputs | None, rows: str | None) -> Inputs:
    """The figures in the files, or that of the rows, or else the classic one."""
    from dominosa.squares.named import NAMED

    if files and rows is not None:
        raise InputError(f"give either the figure {files.arguments[0]!r} or --rows, not both")
    if rows is not None:
        return Inputs([_centred_rows(rows)])
    if files is None:
        return Inputs([("classic", Entry(NAMED["classic"]))])
    for argument in files.arguments:
        _check_names_figure(argument)
    return Inputs(_as_figures(files), files.arguments)


def refuse_figure_flags() -> None:
    """For a command that has come to a grid."""
    for name, flag in given_flags().items():
        if name in _ONLY_FOR_FIGURES:
            option = NamedOption(flag.removeprefix("--"))
            as_figure = NamedOption("as_figure")
            raise InputError(Phrase("command.for_figures", option=option, as_figure=as_figure))


def _centred_rows(rows: str) -> Named:
    from dominosa.squares.figure import Figure

    if not _ROWS.fullmatch(rows):
        raise InputError(f"cannot read --rows {rows!r}; write the squares in each row, like 5,4,5")
    name = f"rows {''.join(rows.split())}"
    with located(name):
        return name, Entry(Figure.from_rows(map(int, rows.split(","))))


def _check_names_figure(argument: str) -> None:
    from dominosa.squares.named import all_names, figure_named

    if argument == STANDARD_INPUT or os.path.lexists(argument) or figure_named(argument):
        return
    advice = f"the named figures are {all_names()}"
    if _ROWS.fullmatch(argument):
        advice = f"for centred rows, write --rows {argument}"
    raise InputError(f"{argument}: there is no such file or figure; {advice}")


def _as_figures(files: Inputs) -> Iterator[Named]:
    from dominosa.squares.puzzles import figure_in

    for name, found in files:
        if isinstance(found, InputError) or not found.kind.is_grid:
            yield name, found
            continue
        try:
            yield name, replace(found, subject=figure_in(found.any_figure), extras={})
        except InputError as error:
            yield name, error
