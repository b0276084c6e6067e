"""The `FILE...` argument of the commands that read puzzles."""

import functools
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from dominosa.cli.console import Status, report
from dominosa.core.errors import DominosaError, InputError
from dominosa.core.files import read_stream, read_text
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.formats import tatham
from dominosa.formats.entries import Entry, Found, Size, Stated, parse_size
from dominosa.formats.reading import scan

_STANDARD_INPUT = "-"
_NAME_LENGTH = 24


class Inputs:
    """The puzzles named on the command line. They are read as they are needed, and only once."""

    def __init__(self, arguments: Sequence[str], stated: Stated) -> None:
        # `convert - -o a.txt < a.txt` reads a file too.
        names = [
            "/dev/stdin" if argument == _STANDARD_INPUT else argument for argument in arguments
        ]
        self.paths = list(map(Path, filter(os.path.isfile, names)))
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
        highest = Status.DONE
        for name, found in chain(self._head, self._found):
            try:
                if isinstance(found, InputError):
                    raise found
                status = handle(name, found)
            except DominosaError as error:
                status = report(error, name)
            highest = max(highest, status or Status.DONE)
        return highest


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
        yield from scan(text, name, stated)


def _load(argument: str) -> tuple[str, str]:
    """A name for messages, and the text."""
    if argument == _STANDARD_INPUT:
        if sys.stdin is None:
            raise InputError("standard input is closed")
        return "standard input", read_stream(sys.stdin.buffer, "standard input")
    if tatham.is_id(argument) and not os.path.lexists(argument):
        return argument if len(
            argument
        ) < _NAME_LENGTH else f"{argument[:_NAME_LENGTH]}...", argument
    return argument, read_text(argument)
