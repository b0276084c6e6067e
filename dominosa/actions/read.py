"""From whatever a user gives for a puzzle to its entries."""

import os
from collections.abc import Iterator
from typing import Any

from dominosa.core.errors import InputError
from dominosa.core.files import read_bytes
from dominosa.formats.base import EntryOrError, ReadOptions
from dominosa.formats.reading import is_typed, scan
from dominosa.kinds import Entry, entry_of

Named = tuple[str, EntryOrError]
"""An entry, or the error that stands in for a bad one, after its name for messages."""

_NAME_LENGTH = 24


def read_word(word: str, options: ReadOptions) -> Iterator[Named] | None:
    """A typed grid, a game ID, a link or the name of a figure. None for any other word."""
    if is_typed(word):
        name = " ".join(word.split())
        return scan(
            word, name if len(name) < _NAME_LENGTH else f"{name[:_NAME_LENGTH]}...", options
        )
    from dominosa.squares.named import figure_named

    figure = figure_named(word)
    return iter([(figure.name, Entry(figure))]) if figure else None


def read_file_or_word(word: str, options: ReadOptions) -> Iterator[Named]:
    """A file comes first, unless it is empty, as after `solve bobbin > bobbin`."""
    is_file = os.path.isfile(word) and os.path.getsize(word)  # noqa: PTH113, PTH202
    if not is_file and (found := read_word(word, options)):
        return found
    try:
        return scan(read_bytes(word), word, options)
    except InputError as error:
        return iter([("", error)])  # it names the file itself


def to_solve(given: Any) -> Entry:
    """The entry of whatever the API takes for a puzzle. A layout is the grid that it shows."""
    if isinstance(given, str):
        from dominosa.squares.named import figure_named

        given = figure_named(given) or given
    entry = entry_of(given)
    if not entry.kind.is_grid:
        return entry
    return Entry(entry.puzzle, picture=entry.picture, proof=entry.proof)
