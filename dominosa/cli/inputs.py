"""The `FILE...` argument of the commands that read puzzles."""

import functools
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import click

from dominosa.actions.read import Named, read_file_or_word, to_solve
from dominosa.cli.console import Status, note, report, warn
from dominosa.core.errors import DominosaError, InputError
from dominosa.core.files import read_bytes, read_stream
from dominosa.core.messages import NamedOption, at
from dominosa.core.phrases import Phrase
from dominosa.core.tiles import TileSet
from dominosa.formats.base import ReadOptions, Size, parse_size
from dominosa.formats.reading import scan
from dominosa.grids.proofs import with_proofs
from dominosa.kinds import Entry

STANDARD_INPUT = "-"
_END_OF_INPUT = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"

Handler = Callable[[str, Entry], Status | None]

encoding_option = click.option(
    "--encoding", metavar="NAME", help="How the text was saved, like cp1250.  [default: detected]"
)


class Inputs:
    """The puzzles named on the command line. They are read as they are needed, and only once.

    `paths` are the files that no output may replace.
    """

    def __init__(self, found: Iterable[Named], arguments: Sequence[str] = ()) -> None:
        self._found = iter(found)
        self.arguments = arguments
        # `- < a.txt` reads a file too.
        names = ("/dev/stdin" if word == STANDARD_INPUT else word for word in arguments)
        self.paths = list(map(Path, filter(os.path.isfile, names)))

    def __iter__(self) -> Iterator[Named]:
        yield from self._head
        yield from self._found

    @functools.cached_property
    def _head(self) -> list[Named]:
        return list(islice(self._found, 2))

    @property
    def is_batch(self) -> bool:
        """Whether there is more than one puzzle, counting the bad ones."""
        return len(self._head) > 1

    def with_proofs(self, time_limit: float | None) -> "Inputs":
        """The same puzzles, read a little ahead so that CP-SAT proves many grids at once."""
        return Inputs(with_proofs(self, time_limit), self.arguments)

    def run_entries(self, handle: Handler) -> Status:
        """Hand over each entry with its name, report each error, and give the highest status."""
        highest = Status.DONE
        for name, entry in self:
            try:
                if isinstance(entry, InputError):
                    raise entry
                for doubt in entry.doubts:
                    warn(at(name, doubt))
                status = handle(name, entry)
            except DominosaError as error:
                status = report(error, name)
            highest = max(highest, status or Status.DONE)
        return highest

    def run_puzzles(self, handle: Handler) -> Status:
        """The same, where a finished layout is the grid that it shows."""
        return self.run_entries(lambda name, entry: handle(name, to_solve(entry)))


from_position_option = click.option(
    "--from-position", is_flag=True, help="Keep to the moves that FILE saves or shows."
)


def note_ignored_moves(name: str, entry: Entry, from_position: bool) -> None:
    if entry.position and not from_position:
        note(at(name, Phrase("command.moves_ignored", option=NamedOption("from_position"))))


def argument_bytes(argument: str) -> tuple[str, bytes]:
    """A name for messages, and the content of a file or of standard input."""
    if argument != STANDARD_INPUT:
        return argument, read_bytes(argument)
    return (name := "standard input"), read_stream(sys.stdin.buffer, name)


def read_argument(argument: str, options: ReadOptions) -> Iterator[Named]:
    if argument != STANDARD_INPUT:
        return read_file_or_word(argument, options)
    if sys.stdin.isatty():
        note(f"Type or paste the grid, and then press {_END_OF_INPUT}.")
    name, data = argument_bytes(argument)
    return scan(data, name, options)


def puzzle_files(
    command: Callable[..., Status | None], required: bool = True
) -> Callable[..., Status | None]:
    """Give a command `FILE...` and the flags for reading it, which it receives as `inputs`."""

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
    @encoding_option
    @functools.wraps(command)
    def with_inputs(
        files: Sequence[str],
        tiles: TileSet | None,
        size: Size | None,
        encoding: str | None,
        **others: Any,
    ) -> Status | None:
        options = ReadOptions(tiles, size, encoding)
        found = chain.from_iterable(read_argument(file, options) for file in files)
        return command(inputs=Inputs(found, files) if files else None, **others)

    return with_inputs


def optional_puzzle_files(command: Callable[..., Status | None]) -> Callable[..., Status | None]:
    """Like `puzzle_files`, with `inputs` None when no file is named."""
    return puzzle_files(command, required=False)
