"""The `key: value` lines of the text format and of CSV: title, tile set, size and progress."""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from dominosa.core.cells import parse_slots
from dominosa.core.errors import InputError, located
from dominosa.core.puzzle import Puzzle, as_slots
from dominosa.core.tiles import TileSet
from dominosa.formats.base import ReadOptions, parse_size
from dominosa.formats.guess.rows.row import plain_text

VERSION = 1
STATING_KEYS = ("tiles", "size")
KEY_LINE = re.compile(r"(title|tiles?|size|placed|walls?|version)\s*:(.*)", re.IGNORECASE)

_SLOT_KEYS = ("placed", "walls", "unknown")
_SPELLINGS = {"tile": "tiles", "wall": "walls"}
_RANGE = re.compile(r"^([01]) ?(?:to|\u2013|-(?= ?[0-9]+ (?:x|no))) ?")
_SLOTS_ONLY = re.compile(r"(?:\w+:)?(?:[\s,]*+r[0-9]+c[0-9]+-r[0-9]+c[0-9]+)++", re.IGNORECASE)


class Note(NamedTuple):
    """A line that is not a row. Free text has no key."""

    line: int
    gap: int
    key: str
    value: str


def read_note(text: str, line: int, gap: int) -> Note:
    if match := KEY_LINE.match(text):
        key = match[1].lower()
        return Note(line, gap, _SPELLINGS.get(key, key), match[2].strip())
    return Note(line, gap, "unknown" if _SLOTS_ONLY.fullmatch(text) else "", text)


def stated_in(notes: list[Note], stated: ReadOptions) -> ReadOptions:
    """The tile set and size: those that the user states, or else those that the notes do."""
    tiles, size = stated.tiles, stated.size
    for key in STATING_KEYS:
        if lines := [note for note in notes if note.key == key]:
            value = plain_text(" ".join(note.value for note in lines))
            with located(f"line {lines[0].line}"):
                if key == "tiles":
                    tiles = tiles or TileSet.parse(_RANGE.sub(r"\1..", value))
                else:
                    size = size or parse_size(value)
    return stated._replace(tiles=tiles, size=size)


def with_notes(puzzle: Puzzle, notes: list[Note]) -> Puzzle:
    """The puzzle with the title and progress that the notes give it."""
    title = title_in(notes)
    if title == puzzle.title and all(note.key not in _SLOT_KEYS for note in notes):
        return puzzle
    progress = {"placed": list(puzzle.placed), "walls": list(puzzle.walls)}
    for note in notes:
        with located(f"line {note.line}"):
            if note.key in progress:
                progress[note.key] += as_slots(parse_slots(plain_text(note.value)), puzzle.grid)
            elif note.key == "unknown":
                raise InputError("slots are listed after 'placed:' or 'walls:'")
    return Puzzle(puzzle.grid, puzzle.tiles, title=title, **progress)


def title_in(notes: list[Note]) -> str:
    """The stated title, or else the first line of the last paragraph of free text."""
    if titles := [note.value for note in notes if note.key == "title"]:
        return _unquoted(titles[-1])
    free = [note for note in notes if not note.key]
    return next((note.value for note in reversed(free) if note.gap or note is free[0]), "")


def _unquoted(title: str) -> str:
    if title.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(title))
    return title
