"""The `FILE...` argument of the commands that read puzzles."""

import functools
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import click

from dominosa.cli.console import Status, note, run_each
from dominosa.core.arguments import STANDARD_INPUT, files_among, read_argument
from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.formats import tatham
from dominosa.formats.entries import Entry, Found, Size, Stated, parse_size
from dominosa.formats.reading import scan

_LONGEST_FIGURE = 20_000
_NAME_LENGTH = 24


class Inputs:
    """The puzzles named on the command line. They are read as they are needed, and only once."""

    def __init__(self, arguments: Sequence[str], stated: Stated) -> None:
        self.paths = files_among(arguments)
        self._found: Iterator[tuple[str, Found]] = chain.from_iterable(
            _scan_argument(argument, stated) for argument in arguments
        )

    @functools.cached_property
    def _head(self) -> list[tuple[str, Found]]:
        return list(islice(self._found, 2))

    @property
    def is_batch(self) -> bool:
        """Whether there is more than one puzzle, counting the bad ones."""
        return len(self._head) > 1

    def run(self, handle: Callable[[str, Puzzle], Status | None]) -> Status:
        """Hand over each puzzle with its name, report each error, and give the highest status."""
        return self.run_entries(lambda name, entry: handle(name, entry.puzzle))

    def run_entries(self, handle: Callable[[str, Entry], Status | None]) -> Status:
        """Like `run`, for a command that wants the other keys of a JSON line too."""
        return run_each(chain(self._head, self._found), handle)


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
        help="The tile set, like 1..6, '0..6 no-doubles', '0..6 x2' or 0-0,0-1,2-5.  "
        "[default: inferred]",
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
        return command(inputs=Inputs(files, Stated(tiles, size)) if files else None, **others)

    return with_inputs


def optional_puzzle_files(command: Callable[..., Status | None]) -> Callable[..., Status | None]:
    """Like `puzzle_files`, with `inputs` None when no file is named."""
    return puzzle_files(command, required=False)


def _scan_argument(argument: str, stated: Stated) -> Iterator[tuple[str, Found]]:
    try:
        name, text = _load(argument)
    except InputError as error:
        yield "", error  # it names the file itself
    else:
        for place, found in scan(text, name, stated):
            is_figure = isinstance(found, InputError) and _is_square_figure(text)
            yield (
                place,
                InputError("a square figure is for `dominosa squares`") if is_figure else found,
            )


def _load(argument: str) -> tuple[str, str]:
    """A name for messages, and the text."""
    if tatham.is_id(argument) and not os.path.lexists(argument):
        is_short = len(argument) < _NAME_LENGTH
        return argument if is_short else f"{argument[:_NAME_LENGTH]}...", argument
    if argument == STANDARD_INPUT and sys.stdin is not None and sys.stdin.isatty():
        note("Type or paste the grid, and then press Ctrl-D.")
    return read_argument(argument)


@functools.lru_cache(maxsize=1)  # it is asked again for each bad puzzle of a file
def _is_square_figure(text: str) -> bool:
    if len(text) > _LONGEST_FIGURE or not ("#" in text or '"figure"' in text):
        return False
    from dominosa import squares

    try:
        return bool(squares.parse(text))
    except InputError:
        return False
