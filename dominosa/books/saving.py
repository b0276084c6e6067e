"""The files saved beside a book, from which it can be printed again without any search."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from dominosa.books import key_checks
from dominosa.books.recipe import Recipe, Section, recipe_text
from dominosa.core.checker import check
from dominosa.core.errors import InputError, located
from dominosa.core.files import read_bytes, read_text
from dominosa.core.json_stream import json_values
from dominosa.core.phrases import is_language_file
from dominosa.core.puzzle import Puzzle, as_slots
from dominosa.core.verdicts import Level, Verdict
from dominosa.formats import to_text
from dominosa.kinds import Entry, kind_of_record

_PREFACE = "# Prints its book again, with the same puzzles: dominosa book THIS-FILE -o OUT.pdf\n"
_SEAL = "# Shows whether this file has been edited: "


class Companions(NamedTuple):
    """The files that go with a book."""

    recipe: Path
    puzzles: Path
    figures: Path
    wording: Path
    cover: Path

    @staticmethod
    def of(book: Path) -> "Companions":
        endings = "resolved.toml", "puzzles.jsonl", "figures.jsonl", "lang.toml", "cover.pdf"
        return Companions(*(book.with_name(f"{book.stem}.{ending}") for ending in endings))

    def holding(self, section: Section) -> Path:
        return self.puzzles if section.kind == "dominosa" else self.figures


def saved_files(
    recipe: Recipe, contents: Sequence[Sequence[Entry]], names: Companions
) -> dict[Path, str]:
    """The text of each file. The resolved recipe comes last, as it points to the others."""
    files: dict[Path, str] = {}
    sections, first = [], 1
    for section, entries in zip(recipe.sections, contents, strict=True):
        path = names.holding(section)
        numbered = [_to_save(entry, number) for number, entry in enumerate(entries, first)]
        files[path] = files.get(path, "") + to_text(numbered, "jsonl")
        sections.append(
            replace(section, saved=str(path), numbers=(first, first + len(entries) - 1))
        )
        first += len(entries)
    resolved = replace(recipe, sections=tuple(sections), exclude=())
    if is_language_file(recipe.lang) and Path(recipe.lang).resolve() != names.wording.resolve():
        files[names.wording] = read_text(recipe.lang)
        resolved = replace(resolved, lang=str(names.wording))
    return files | {names.recipe: _sealed(_PREFACE + recipe_text(resolved, names.recipe.parent))}


def edited_recipe(path: Path, new: str) -> dict[Path, bytes]:
    """A copy, under a free name, of the resolved recipe about to be replaced, unless it is ours."""
    old = read_bytes(path) if path.is_file() else b""
    text = old.decode(errors="replace")
    if text in ("", _sealed(text.partition(_SEAL)[0]), new.partition(_SEAL)[0]):
        return {}
    names = (
        path.with_stem(f"{path.stem}-old{number if number > 1 else ''}") for number in count(1)
    )
    return {next(name for name in names if not name.exists()): old}


def _sealed(text: str) -> str:
    return f"{text}{_SEAL}{zlib.crc32(text.encode()):08x}\n"


def load_section(section: Section) -> list[Entry]:
    """Levels and givens are taken on trust, but each answer is checked."""
    assert section.saved and section.numbers
    first, last = section.numbers
    records = dict(_records(section.saved))
    entries = []
    for number in range(first, last + 1):
        with located(section.saved):
            if number not in records:
                raise InputError(f"there is no puzzle number {number} in it")
            with located(f"puzzle {number}"):
                entries.append(_restored(records[number]))
    return entries


def _to_save(entry: Entry, number: int) -> Entry:
    """A grid's tile set is spelt out, in case another would ever be inferred."""
    if not isinstance(entry.subject, Puzzle):
        return replace(entry, extras={"number": number})
    extras = {"tiles": str(entry.subject.tiles), "number": number}
    return replace(entry, verdict=entry.verdict or Verdict.UNIQUE, extras=extras)


def _records(path: str) -> Iterator[tuple[int, Mapping[str, Any]]]:
    for line, record in json_values(read_text(path)):
        try:
            yield key_checks.integer(record["number"]), record
        except (ValueError, TypeError, KeyError):
            raise InputError(f"{path}: line {line} is not a puzzle saved with a book") from None


def _restored(record: Mapping[str, Any]) -> Entry:
    subject = kind_of_record(record).from_json(record).subject
    level = Level(record["level"]) if record.get("level") else None
    entry = Entry(subject, level=level, score=record.get("score"))
    if not isinstance(subject, Puzzle):
        return entry
    solution = as_slots(record.get("solution", ()), subject.grid)
    if faults := check(subject, solution):
        raise InputError(f"the saved answer is wrong: {faults[0]}")
    with located("verdict"):
        verdict = key_checks.one_of(list(Verdict))(record.get("verdict"))
    return replace(entry, solution=solution, verdict=verdict)
