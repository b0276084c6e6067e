"""Writing puzzles in a format that is named, or told by the file's extension."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from dominosa.core.files import PathLike, atomic_writer
from dominosa.core.puzzle import Puzzle
from dominosa.formats import jsonl
from dominosa.formats.entries import Entry

_EXTENSIONS = {".txt": "text", ".jsonl": "jsonl", ".csv": "csv"}


def is_text_format(path: PathLike) -> bool:
    """Whether the extension is that of a format written here."""
    return Path(path).suffix.lower() in _EXTENSIONS


def _render(entry: Entry, format: str) -> str:
    if format == "jsonl":
        return jsonl.write_entry(entry)
    gap = "," if format == "csv" else " "
    rows = (gap.join("." if n is None else str(n) for n in row) for row in entry.puzzle.grid)
    return "\n".join(rows) + "\n\n"


def to_text(puzzles: Puzzle | Iterable[Puzzle], format: str = "text") -> str:
    """A puzzle, or several, as the content of a file."""
    many = [puzzles] if isinstance(puzzles, Puzzle) else puzzles
    return "".join(_render(Entry(puzzle), format) for puzzle in many)


def write(puzzles: Puzzle | Iterable[Puzzle], path: PathLike, format: str | None = None) -> None:
    """Save a puzzle, or several. Without `format`, the extension decides."""
    with entry_writer(path, format) as add:
        for puzzle in [puzzles] if isinstance(puzzles, Puzzle) else puzzles:
            add(Entry(puzzle))


@contextmanager
def entry_writer(
    path: PathLike, format: str | None = None, inputs: Iterable[PathLike] = ()
) -> Iterator[Callable[[Entry], None]]:
    """A function that adds an entry to a file, which appears only when the block ends well."""
    chosen = format or _EXTENSIONS[Path(path).suffix.lower()]
    with atomic_writer(path, inputs) as stream:

        def add(entry: Entry) -> None:
            stream.write(_render(entry, chosen).encode())

        yield add
