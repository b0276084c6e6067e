"""The `FILE...` argument of the commands that read puzzles."""

import functools
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import click

from dominosa.cli.console import Status, note, run_each, warn
from dominosa.core.arguments import STANDARD_INPUT, argument_bytes as argument_bytes, files_among
from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.formats.base import EntryOrError, ReadOptions, Size, parse_size
from dominosa.formats.reading import is_typed, scan
from dominosa.kinds import Entry

_END_OF_INPUT = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
_NAME_LENGTH = 24


class Inputs:
    """The puzzles named on the command line. They are read as they are needed, and only once."""

    def __init__(self, arguments: Sequence[str], stated: ReadOptions) -> None:
        self.paths = files_among(arguments)
        self._found: Iterator[tuple[str, EntryOrError]] = chain.from_iterable(
            _scan_argument(argument, stated) for argument in arguments
        )

    @functools.cached_property
    def _head(self) -> list[tuple[str, EntryOrError]]:
        return list(islice(self._found, 2))

    @property
    def is_batch(self) -> bool:
        """Whether there is more than one puzzle, counting the bad ones."""
        return len(self._head) > 1

    def run(
        self,
        on_grid: Callable[[str, Puzzle], Status | None],
        on_figure: Callable[[str, Any], Status | None] | None = None,
    ) -> Status:
        """Hand over each puzzle with its name, report each error, and give the highest status.

        Without `on_figure`, a square figure is an error.
        """

        def handle(name: str, entry: Entry) -> Status | None:
            if on_figure is None or entry.kind.is_grid:
                return on_grid(name, entry.puzzle)
            return on_figure(name, entry.subject)

        return self.run_entries(handle)

    def run_entries(self, handle: Callable[[str, Entry], Status | None]) -> Status:
        """Like `run`, for a command that takes every kind alike."""

        def warned(name: str, entry: Entry) -> Status | None:
            for doubt in entry.doubts:
                warn(f"{name}: {doubt}")
            return handle(name, entry)

        return run_each(chain(self._head, self._found), warned)


def puzzle_files(
    command: Callable[..., Status | None], required: bool = True
) -> Callable[..., Status | None]:
    """Give a command `FILE...`, `--tiles` and `--size`, which it receives as `inputs: Inputs`."""

    @click.argument(
        "files", metavar="FILE..." if required else "[FILE...]", nargs=-1, required=required
    )
    @click.option(
        "--tiles",
        type=TileSet.parse,
        metavar="SET",
        help="The tile set, like 1..6, '0..6 no-doubles', '0..6 x2', '0..6 partial' or "
        "0-0,0-1,2-5.  [default: inferred]",
    )
    @click.option(
        "--size",
        type=parse_size,
        metavar="ROWSxCOLUMNS",
        help="The size of each grid, where rows of numbers can be read in two ways.",
    )
    @functools.wraps(command)
    def with_inputs(
        files: Sequence[str], tiles: TileSet | None, size: Size | None, **others: Any
    ) -> Status | None:
        return command(inputs=Inputs(files, ReadOptions(tiles, size)) if files else None, **others)

    return with_inputs


def optional_puzzle_files(command: Callable[..., Status | None]) -> Callable[..., Status | None]:
    """Like `puzzle_files`, with `inputs` None when no file is named."""
    return puzzle_files(command, required=False)


def _scan_argument(argument: str, stated: ReadOptions) -> Iterator[tuple[str, EntryOrError]]:
    if argument != STANDARD_INPUT and not os.path.lexists(argument):
        if is_typed(argument):
            name = " ".join(argument.split())
            is_short = len(name) < _NAME_LENGTH
            return scan(argument, name if is_short else f"{name[:_NAME_LENGTH]}...", stated)
        from dominosa.squares.named import figure_named

        if figure := figure_named(argument):
            return iter([(figure.name, Entry(figure))])
    if argument == STANDARD_INPUT and sys.stdin is not None and sys.stdin.isatty():
        note(f"Type or paste the grid, and then press {_END_OF_INPUT}.")
    try:
        name, data = argument_bytes(argument)
    except InputError as error:
        return iter([("", error)])  # it names the file itself
    return scan(data, name, stated)
