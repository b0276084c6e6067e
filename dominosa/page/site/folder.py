"""Reading what earlier runs left in a site's folder, and telling it from other people's files."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from dominosa.core.errors import InputError, located
from dominosa.core.files import read_bytes, trying_to
from dominosa.core.messages import at
from dominosa.core.phrases import Phrase
from dominosa.kinds import Entry
from dominosa.page.data import PuzzleData
from dominosa.page.document import as_json, data_in, encoded
from dominosa.page.site.names import Names, digest_of, link_to
from dominosa.page.site.record import VERSION, Listed, OnPage, Record, fingerprint_of, parse_record

_PACK_START = b"document.currentScript.puzzles = "


def pack_of(puzzles: list[PuzzleData]) -> bytes:
    """It is a script, since a browser would fetch nothing else from disk."""
    return _PACK_START + encoded(as_json(puzzles))


def _address_of(puzzle: PuzzleData) -> str:
    return str(puzzle["day"] or puzzle["number"])


class Folder:
    """Given no files, it stands for a new site and reads nothing."""

    def __init__(self, names: Names, files: Iterable[Path] = ()) -> None:
        self.names = names
        self.files = set(files)
        self._stored_record = read_bytes(names.record) if names.record in self.files else None

    @classmethod
    def on_disk(cls, index: Path) -> "Folder":
        with trying_to("read", index.parent):
            return cls(Names(index), index.parent.iterdir() if index.parent.is_dir() else ())

    def check_unchanged(self) -> None:
        """Of two runs at once, the later would give a day that is out already another puzzle."""
        record = self.names.record
        if (read_bytes(record) if record.exists() else None) != self._stored_record:
            raise InputError(at(self.names.index, Phrase("site.changed_meanwhile")))

    def has(self, path: Path, content: bytes) -> bool:
        return path in self.files and read_bytes(path) == content

    def record(self, parse: Callable[[str], Entry]) -> Record:
        """With any pages that it lacks: version 1.1 kept no record, and a run may be killed.

        `parse` reads a puzzle in the text format.
        """
        record = Record(version=VERSION)
        if self._stored_record is not None:
            with located(self.names.record):
                record = parse_record(self._stored_record)
        self._add_unlisted_pages(record, parse)
        for shelf in record.practice.values():  # what is lost is made again
            shelf[:] = [listed for listed in shelf if self.names.pack(listed.pack) in self.files]
        return record

    def _add_unlisted_pages(self, record: Record, parse: Callable[[str], Entry]) -> None:
        known = {self.names.page(listed.address) for listed in record.puzzles}
        unlisted = sorted(filter(self.names.may_be_page, self.files - known))
        found = [puzzle for path in unlisted if (puzzle := self._puzzle_on_page(path))]
        # Version 1.1 let one folder have both dated pages and numbered ones.
        days = [listed.day for listed in record.puzzles] or [puzzle["day"] for puzzle in found]
        is_dated = any(days)
        found = [puzzle for puzzle in found if bool(puzzle["day"]) == is_dated]
        if found and not record.id:
            record.id = str(self._data_of(self.names.index).get("id", ""))
            record.options["answers"] = "end" if "help" in found[-1] else "none"
        for puzzle in found:
            with located(self.names.page(_address_of(puzzle))):
                entry = parse(puzzle["text"])
            if not record.puzzles:
                record.genre = entry.item().genre
            fingerprint = fingerprint_of(entry)
            facts = {key: puzzle[key] for key in ("id", "number", "day")}
            record.puzzles.append(Listed(fingerprint=fingerprint, **facts))
        record.puzzles.sort(key=lambda listed: (listed.day, listed.number))

    def puzzle(self, listed: Listed) -> PuzzleData:
        """As it was published. Its pack and its page each stand in for the other."""
        if listed.unwritten:
            return listed.unwritten
        for puzzle in self._puzzles_in_pack(self.names.pack(listed.pack)):
            if _address_of(puzzle) == listed.address:
                return puzzle
        page = self.names.page(listed.address)
        on_page = self._puzzle_on_page(page)
        if on_page is None or on_page["id"] != listed.id:
            raise InputError(at(page, Phrase("site.lost")))
        return on_page

    def is_own_page(self, path: Path) -> bool:
        return self._puzzle_on_page(path) is not None

    def is_own_pack(self, path: Path) -> bool:
        return self.names.may_be_pack(path) and bool(self._puzzles_in_pack(path))

    def _puzzles_in_pack(self, path: Path) -> list[PuzzleData]:
        content = read_bytes(path) if path in self.files else b""
        if path != self.names.pack(digest_of(content)):
            return []
        puzzles: list[PuzzleData] = json.loads(content.removeprefix(_PACK_START))
        return puzzles

    def _puzzle_on_page(self, path: Path) -> PuzzleData | None:
        """None for any other file, such as a copy of a page under another day's name."""
        puzzle: PuzzleData
        try:
            [puzzle] = self._data_of(path).get("puzzles", [])
            OnPage.model_validate(puzzle, strict=True)
        except (TypeError, ValueError):
            return None
        return puzzle if path == self.names.page(_address_of(puzzle)) else None

    def _data_of(self, path: Path) -> dict[str, Any]:
        """Empty unless the page is this site's, which shows in its style sheet."""
        if path not in self.files or not path.is_file():
            return {}
        page = read_bytes(path).decode(errors="replace")
        if f'<link rel="stylesheet" href="{link_to(self.names.style)}">' in page:
            with suppress(TypeError, ValueError):
                return dict(data_in(page))
        return {}
