"""Writing puzzles in a format that is named, or told by the file's extension."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from dominosa.core.blame import placed_at
from dominosa.core.errors import InputError
from dominosa.core.files import PathLike, atomic_writer
from dominosa.core.puzzle import Puzzle, PuzzleLike, as_puzzle, one_or_many
from dominosa.core.words import listing
from dominosa.formats import jsonl, spreadsheet, tatham, text, uva
from dominosa.formats.entries import Entry

_WRITERS: dict[str, Callable[[Entry], str]] = {
    "text": text.write_entry,
    "jsonl": jsonl.write_entry,
    "json": jsonl.write_entry,
    "csv": spreadsheet.write_entry,
    "tatham": tatham.write_id,
    "link": tatham.write_link,
}
_EXTENSIONS = {".txt": "text", ".jsonl": "jsonl", ".json": "json", ".csv": "csv"}
_SEPARATORS = {"text": "\n", "csv": "\n", "uva": "\n\n\n"}

FORMATS = (*_WRITERS, "uva")
GRID_ONLY_FORMATS = ("tatham", "link", "uva")
"""These have no place for a title or progress."""

AddEntry = Callable[[Entry], None]


def to_text(puzzles: PuzzleLike | Iterable[PuzzleLike], format: str = "text") -> str:
    """A puzzle, or several, as the content of a file."""
    stream = io.StringIO()
    with text_writer(stream.write, format) as add:
        _add_all(puzzles, add)
    return stream.getvalue()


def write(
    puzzles: PuzzleLike | Iterable[PuzzleLike], path: PathLike, format: str | None = None
) -> None:
    """Save a puzzle, or several. Without `format`, the extension decides."""
    with entry_writer(path, format) as add:
        _add_all(puzzles, add)


def is_text_format(path: PathLike) -> bool:
    """Whether the extension is that of a format written here."""
    return Path(path).suffix.lower() in _EXTENSIONS


def format_of(path: PathLike) -> str:
    if not is_text_format(path):
        raise InputError(
            f"{path}: cannot tell the format from the name; end it in "
            f"{listing(_EXTENSIONS, 'or')}, or state the format"
        )
    return _EXTENSIONS[Path(path).suffix.lower()]


@contextmanager
def entry_writer(
    path: PathLike,
    format: str | None = None,
    inputs: Iterable[PathLike] = (),
    time_limit: float | None = None,
) -> Iterator[AddEntry]:
    """A function that adds an entry to a file. The file appears only if the block ends well."""
    chosen = format or format_of(path)
    is_empty = True
    with atomic_writer(path, inputs) as stream:

        def emit(part: str) -> None:
            nonlocal is_empty
            is_empty = False
            stream.write(part.encode())

        with text_writer(emit, chosen, time_limit) as add:
            yield add
        if is_empty:
            raise InputError(f"{path} was not written: there is no puzzle to put in it")


@contextmanager
def text_writer(
    emit: Callable[[str], object], format: str, time_limit: float | None = None
) -> Iterator[AddEntry]:
    """A function that passes an entry's text to `emit`. For a refused entry it passes nothing."""
    if format not in FORMATS:
        raise InputError(f"{format!r} is not a format; choose {listing(FORMATS, 'or')}")
    count, held = 0, ""

    def add(entry: Entry) -> None:
        nonlocal count, held
        if format == "uva":
            part = uva.write_answer(entry.puzzle, count + 1, time_limit)
        else:
            part = _WRITERS[format](entry)
        if format != "json":
            emit(_SEPARATORS.get(format, "") + part if count else part)
        elif count:
            emit(("[\n" if count == 1 else "") + held.rstrip() + ",\n")
        count, held = count + 1, part

    yield add
    if format == "json" and count:  # one puzzle is an object, and several are a list of them
        emit(held if count == 1 else held + "]\n")


def _add_all(puzzles: PuzzleLike | Iterable[PuzzleLike], add: AddEntry) -> None:
    if isinstance(puzzles, Puzzle):
        add(Entry(puzzles))
        return
    for number, puzzle in enumerate(map(as_puzzle, one_or_many(puzzles)), 1):
        try:
            add(Entry(puzzle))
        except InputError as error:
            raise placed_at(f"puzzle #{number}", error) from None
