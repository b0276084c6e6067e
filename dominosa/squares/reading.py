"""Reading files of figures and clue puzzles, typed or in JSON."""

from collections.abc import Iterator

from dominosa.core.errors import InputError, error_at
from dominosa.core.files import PathLike, read_text
from dominosa.core.json_stream import json_values
from dominosa.squares.puzzles import AnyFigure
from dominosa.squares.records import from_json
from dominosa.squares.text_format import blocks, read_block

Found = AnyFigure | InputError
"""An error stands in for a bad entry, so that the next ones can still be read."""


def read(path: PathLike) -> list[AnyFigure]:
    """Everything in a file: figures, clue puzzles, layouts and challenges."""
    return _all(read_text(path), str(path))


def parse(text: str) -> list[AnyFigure]:
    """Like `read`, for the text itself."""
    return _all(text, "the text")


def scan(text: str, name: str) -> Iterator[tuple[str, Found]]:
    """Each entry with its place: the name, and the line too unless the entry is the first."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        yield name, InputError("it is empty")
        return
    entries = _json_entries(text) if text.lstrip()[0] in "{[" else _typed_entries(text)
    for at, (line, found) in enumerate(entries):
        yield f"{name}:{line}" if at else name, found


def _all(text: str, name: str) -> list[AnyFigure]:
    items = []
    for place, found in scan(text, name):
        if isinstance(found, InputError):
            raise error_at(place, found)
        items.append(found)
    return items


def _typed_entries(text: str) -> Iterator[tuple[int, Found]]:
    for block in blocks(text):
        try:
            yield block.first_line, read_block(block)
        except InputError as error:
            yield block.first_line, error


def _json_entries(text: str) -> Iterator[tuple[int, Found]]:
    for line, value in json_values(text):
        for record in value if isinstance(value, list) and value else [value]:
            try:
                yield line, record if isinstance(record, InputError) else from_json(record)
            except InputError as error:
                yield line, error
