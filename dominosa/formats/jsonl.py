"""JSON, JSON Lines, and nested lists as Python, numpy and Prolog print them."""

import json
from collections.abc import Iterator

from dominosa.core.errors import InputError
from dominosa.core.puzzle import Puzzle
from dominosa.formats.entries import Entry, Found, Stated, is_set_inferred, lines_of

VERSION = 1


def json_fields(puzzle: Puzzle) -> dict[str, object]:
    """The JSON keys that read back as the puzzle: `grid`, and the others only where needed."""
    fields: dict[str, object] = {"grid": puzzle.grid}
    if not is_set_inferred(puzzle):
        fields["tiles"] = str(puzzle.tiles)
    optional = {"title": puzzle.title, "placed": puzzle.placed, "walls": puzzle.walls}
    return fields | {key: value for key, value in optional.items() if value}


def write_entry(entry: Entry) -> str:
    record = {"version": VERSION, **json_fields(entry.puzzle), **entry.extras}
    return json.dumps(record, separators=(",", ":")) + "\n"


def scan(text: str, stated: Stated) -> Iterator[Found]:
    for line in filter(str.strip, lines_of(text)):
        try:
            record = json.loads(line)
            yield Entry(Puzzle(record["grid"], stated.tiles or record.get("tiles")))
        except (ValueError, KeyError) as error:
            yield InputError(str(error))
