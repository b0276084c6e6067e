"""What the commands write, and the status that they end with."""

import json
import shlex
import sys
import threading
from collections import deque
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import TYPE_CHECKING, Any, TypeVar

import click

from dominosa.core.errors import DominosaError, GaveUpError, NoSolutionError
from dominosa.core.messages import NamedOption, at
from dominosa.core.phrases import OptionWording, in_english
from dominosa.core.progress import Listener, listening

if TYPE_CHECKING:
    from rich.progress import Progress

    from dominosa.render.items import DrawnBoard

Item = TypeVar("Item")

_QUIET_SECONDS = 1.0
_SECONDS_PER_FRAME = 0.1
_WIDEST_TABLE = 1000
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


def as_flag(option: NamedOption) -> str:
    """`--per-page 2`, `--pips` or `--no-rules`."""
    name = option.name.replace("_", "-")
    if option.setting is False:
        return f"--no-{name}"
    if option.setting is None or option.setting is True:
        return f"--{name}"
    return f"--{name} {shlex.quote(str(option.setting))}"


def with_flags(message: str) -> str:
    return in_english(message, as_flag)


def note(text: str, word_option: OptionWording = as_flag) -> None:
    """A remark that is not a result, on standard error."""
    click.echo(in_english(text, word_option), err=True)


def warn(text: str, word_option: OptionWording = as_flag) -> None:
    note(at("warning", text), word_option)


def report(error: DominosaError, place: str = "", word_option: OptionWording = as_flag) -> Status:
    """Show an error on one line, and give the status that it calls for."""
    note(at("error", at(place, error.message)), word_option)
    if isinstance(error, GaveUpError):
        return Status.GAVE_UP
    return Status.NO if isinstance(error, NoSolutionError) else Status.BAD_INPUT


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


def say_table(rows: Sequence[Sequence[str]], numeric: Container[int]) -> None:
    """Rows in columns, with the numeric ones aligned to the right."""
    from rich.console import Console
    from rich.table import Column, Table

    columns = (Column(justify="right" if at in numeric else "left") for at in range(len(rows[0])))
    table = Table(*columns, box=None, show_header=False, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    for line in Console(width=_WIDEST_TABLE, markup=False, emoji=False).render_lines(table):
        say("".join(segment.text for segment in line).rstrip())


def draw(grid: Any, dominoes: Any, **marks: Any) -> str:
    """A grid as it suits standard output. The `marks` are those of `draw_grid`."""
    from dominosa.render.terminal import draw_grid

    return draw_grid(grid, dominoes, ascii_only=ascii_only(), room=terminal_width(), **marks)


def labels_of(board: "DrawnBoard") -> list[list[object]]:
    """Its rows for `draw`, with a dot where a number is still to be found."""
    labels = {cell: "." if number is None else number for cell, number in board.numbers.items()}
    return [[labels.get((r, c)) for c in range(board.columns)] for r in range(board.rows)]


def progress(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """Pass the items through, with a bar on standard error if that is a terminal."""
    if total < 2 or not sys.stderr.isatty():
        yield from items
        return
    from rich.progress import MofNCompleteColumn, Progress

    with _live(*Progress.get_default_columns(), MofNCompleteColumn()) as bar:
        yield from bar.track(items, total=total, description=label)


@contextmanager
def waiting(name: str) -> Iterator[None]:
    """Show how a long search is getting on. Print nothing within this block."""
    if not sys.stderr.isatty():
        yield
        return
    is_done, stages = threading.Event(), deque(["searching"], maxlen=1)

    def show() -> None:
        from rich.progress import TextColumn, TimeElapsedColumn

        with _live(TimeElapsedColumn(), TextColumn("{task.description}", markup=False)) as line:
            task = line.add_task("")
            while not is_done.wait(_SECONDS_PER_FRAME):
                line.update(task, description=f"{name}: {stages[-1]}")

    (watcher := threading.Timer(_QUIET_SECONDS, show)).start()
    try:
        with listening(stages.append):
            yield
    finally:
        watcher.cancel()
        is_done.set()
        watcher.join()


def _live(*columns: Any) -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    return Progress(
        *columns,
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # keeps results above the bar, and out of a pipe's way
    )


CONSOLE = Listener(warn, note, progress)
