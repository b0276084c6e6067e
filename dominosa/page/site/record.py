"""What a site remembers from run to run. It is online too, so it tells nothing of days to come."""

import hashlib
import json
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints, ValidationError

from dominosa.core.errors import InputError
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.kinds import Entry
from dominosa.page.data import PuzzleData
from dominosa.page.hints import as_puzzle_to_fill
from dominosa.render.items import Genre

VERSION = 1

# Both become parts of files' names.
_Day = Annotated[str, StringConstraints(pattern=r"^([0-9]{4}-[0-9]{2}-[0-9]{2})?$")]
_Digest = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]*$")]


class Listed(BaseModel):
    """One puzzle of the site."""

    id: str
    """Visitors' progress is stored under this."""
    fingerprint: str
    number: int
    day: _Day = ""
    pack: _Digest = ""
    withheld: PuzzleData | None = None
    """All of a past day that was taken offline, so that it can come back as it was."""
    unwritten: PuzzleData | None = Field(default=None, exclude=True)
    """All of a puzzle that this run brings online."""

    @property
    def address(self) -> str:
        return self.day or str(self.number)


class OnPage(BaseModel):
    """What a puzzle's page must tell for it to be listed."""

    id: str
    number: int
    day: _Day
    text: str


class Record(BaseModel):
    version: int
    id: str = ""
    """Visitors' settings are stored under this."""
    genre: Genre = Genre.PUZZLE
    """Of the first puzzle. It gives the site its usual title."""
    final_until: _Day = ""
    """The last day that a run with `until` released, and that had come. It stays online."""
    options: dict[str, str] = {}
    """Those of the last run that are fixed in a puzzle once it is published."""
    puzzles: list[Listed] = []
    practice: dict[str, list[Listed]] = {}
    """By shelf, such as 7x8-hard."""

    def to_bytes(self) -> bytes:
        return self.model_dump_json(indent=1, exclude_defaults=True).encode() + b"\n"


class _Versioned(BaseModel):
    version: int


def parse_record(content: bytes) -> Record:
    try:
        if _Versioned.model_validate_json(content).version > VERSION:
            raise InputError(Phrase("site.newer"))
        return Record.model_validate_json(content)
    except ValidationError:
        raise InputError(Phrase("site.damaged_record")) from None


def fingerprint_of(entry: Entry) -> str:
    """The same for a puzzle however it is turned or renumbered. Records hold it for years."""
    if not isinstance(entry.subject, Puzzle):
        entry = Entry(as_puzzle_to_fill(entry.subject))
    form = entry.kind.identity(entry.subject)
    return hashlib.sha256(json.dumps(form).encode()).hexdigest()[:16]
