"""What the commands write, and the status that they end with."""

import json
import re
import sys
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from typing import TypeVar

import click

from dominosa.core.errors import DominosaError, GaveUpError, InputError, NoSolutionError
from dominosa.core.progress import Listener

Item = TypeVar("Item")

_OPTION = re.compile(r"`([a-z_]+)(?:=([^`]+))?`")
_JSON = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class Status(IntEnum):
    """Exit statuses. A command returns one, or None for DONE."""

    DONE = 0
    NO = 1
    BAD_INPUT = 2
    GAVE_UP = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def say(text: str = "", end: str = "\n") -> None:
    """A result, on standard output."""
    sys.stdout.write(text + end)
    sys.stdout.flush()


def say_json(record: Mapping[str, object]) -> None:
    say(_JSON.encode(record))


def note(text: str) -> None:
    """A remark that is not a result, on standard error."""
    click.echo(with_flags(text), err=True)


def warn(text: str) -> None:
    note(f"warning: {text}")


def report(error: DominosaError, place: str = "") -> Status:
    """Show an error on one line, and give the status that it calls for."""
    note(f"error: {place}: {error}" if place else f"error: {error}")
    if isinstance(error, GaveUpError):
        return Status.GAVE_UP
    return Status.NO if isinstance(error, NoSolutionError) else Status.BAD_INPUT


def run_each(
    found: Iterable[tuple[str, Item | InputError]], handle: Callable[[str, Item], Status | None]
) -> Status:
    """Hand over each item with its name, report each error, and give the highest status."""
    highest = Status.DONE
    for name, item in found:
        try:
            status = report(item, name) if isinstance(item, InputError) else handle(name, item)
        except DominosaError as error:
            status = report(error, name)
        highest = max(highest, status or Status.DONE)
    return highest


def say_table(rows: Sequence[Sequence[str]], numeric: Container[int]) -> None:
    """Rows in columns, with the numeric ones aligned to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            cell.rjust(width) if index in numeric else cell.ljust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        say("  ".join(cells).rstrip())


def terminal_width() -> int | None:
    """The columns of standard output; None for a pipe or file, where no line is ever broken."""
    if not sys.stdout.isatty():
        return None
    import shutil

    return shutil.get_terminal_size().columns


def ascii_only() -> bool:
    """Whether standard output is likely to be shown where there are no box characters."""
    try:
        "┌┼".encode((sys.__stdout__ or sys.stdout).encoding)
    except UnicodeEncodeError:
        return True
    return False


def progress(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """Pass the items through, with a bar on standard error if that is a terminal."""
    if total < 2 or not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # keeps results above the bar, and out of a pipe's way
    ) as bar:
        yield from bar.track(items, total=total, description=label)


def with_flags(text: str) -> str:
    """The library names an option as `tile_mm` or `answers=none`. Here it is a flag."""
    text = re.sub(r"`([a-z_]+)=False`", r"`no_\1`", text)
    return _OPTION.sub(
        lambda named: f"--{named[1].replace('_', '-')} {named[2] or ''}".strip(), text
    )


CONSOLE = Listener(warn, note, say, progress)
