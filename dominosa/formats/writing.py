"""Entries as the text of a format."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from dominosa.core.errors import InputError, located
from dominosa.core.puzzle import Puzzle, PuzzleLike
from dominosa.core.words import listing
from dominosa.formats.base import WriteContext
from dominosa.formats.registry import Format, format_named
from dominosa.kinds import Entry, entries_of

if TYPE_CHECKING:
    from dominosa.squares.puzzles import AnyFigure

    Writable = PuzzleLike | AnyFigure | Iterable[PuzzleLike | AnyFigure]


def to_text(puzzles: "Writable", format: str = "text") -> str:
    """A puzzle or a square figure, or several, as the content of a file."""
    parts: list[str] = []
    writer = TextWriter(parts.append, format_named(format))
    add_all(puzzles, writer.add)
    writer.finish()
    return "".join(parts)


def add_all(puzzles: "Writable", add: Callable[[Entry], None]) -> None:
    for number, entry in enumerate(entries_of(puzzles), 1):
        with located("" if entry.subject is puzzles else f"puzzle #{number}"):
            add(entry)


class TextWriter:
    """Passes the text of each entry to `emit`. For a refused entry it passes nothing.

    With `is_apart`, each text goes to a file of its own.
    """

    def __init__(
        self,
        emit: Callable[[str], object],
        format: Format,
        time_limit: float | None = None,
        is_apart: bool = False,
    ) -> None:
        self._is_apart = is_apart
        self._emit = emit
        self._format = format
        self._time_limit = time_limit
        self._count = 0
        self._held = ""
        self._left_out: set[str] = set()

    def add(self, entry: Entry) -> None:
        format = self._format
        if not (format.holds_figures or entry.kind.is_grid):
            raise InputError(f"the {format.name} format cannot hold a {entry.kind.name}")
        if format.holds_one and self._count and not self._is_apart:
            raise InputError(
                f"the {format.name} format holds only one puzzle a file; "
                f"write to a name such as p{format.suffix}, and the files are numbered"
            )
        part = format.write(entry, WriteContext(self._count + 1, self._time_limit))
        if not format.is_list:
            self._emit(format.between + part if self._count else part)
        elif self._count:
            self._emit(("[\n" if self._count == 1 else "") + self._held.rstrip() + ",\n")
        self._count += 1
        self._held = part
        if not format.holds_notes and isinstance(puzzle := entry.subject, Puzzle):
            if puzzle.title:
                self._left_out.add("titles")
            if puzzle.placed or puzzle.walls:
                self._left_out.add("progress")

    def finish(self, warn: Callable[[str], object] = lambda text: None) -> None:
        """In a list, one entry is an object, and several are a list of them."""
        if self._format.is_list and self._count:
            self._emit(self._held if self._count == 1 else self._held + "]\n")
        if lost := sorted(self._left_out, reverse=True):
            warn(f"the {self._format.name} format leaves out {listing(lost)}")
