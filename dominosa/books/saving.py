"""The files saved beside a book, from which it can be printed again without any search."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from dominosa import squares
from dominosa.books import values
from dominosa.books.recipe import Recipe, Section, recipe_text
from dominosa.core.blame import blaming
from dominosa.core.checker import check
from dominosa.core.errors import InputError
from dominosa.core.files import read_text
from dominosa.core.puzzle import Puzzle, as_slots
from dominosa.core.verdicts import Level, Verdict
from dominosa.core.versions import check_version
from dominosa.formats.entries import Entry
from dominosa.formats.jsonl import VERSION, write_entry
from dominosa.render.printing import Examined, Printable

_PREFACE = "# Prints its book again, with the same puzzles: dominosa book THIS-FILE -o OUT.pdf\n"


class Companions(NamedTuple):
    """The files that go with a book."""

    recipe: Path
    puzzles: Path
    figures: Path

    @staticmethod
    def of(book: Path) -> "Companions":
        endings = "resolved.toml", "puzzles.jsonl", "figures.jsonl"
        return Companions(*(book.with_name(f"{book.stem}.{ending}") for ending in endings))

    def holding(self, section: Section) -> Path:
        return self.puzzles if section.kind == "dominosa" else self.figures


def saved_files(
    recipe: Recipe, contents: Sequence[Sequence[Printable]], names: Companions
) -> dict[Path, str]:
    """The text of each file. The resolved recipe comes last, as it points to the others."""
    files: dict[Path, str] = {}
    sections, first = [], 1
    for section, subjects in zip(recipe.sections, contents, strict=True):
        path = names.holding(section)
        lines = (_line(subject, number) for number, subject in enumerate(subjects, first))
        files[path] = files.get(path, "") + "".join(lines)
        sections.append(
            replace(section, saved=str(path), numbers=(first, first + len(subjects) - 1))
        )
        first += len(subjects)
    resolved = replace(recipe, sections=tuple(sections), exclude=())
    return files | {names.recipe: _PREFACE + recipe_text(resolved, names.recipe.parent)}


def load_section(section: Section) -> list[Printable]:
    """Levels and givens are taken on trust, but each answer is checked."""
    assert section.saved and section.numbers
    first, last = section.numbers
    records = dict(_records(section.saved))
    subjects = []
    for number in range(first, last + 1):
        with blaming(section.saved):
            if number not in records:
                raise InputError(f"there is no puzzle number {number} in it")
            with blaming(f"puzzle {number}"):
                read = _examined if section.kind == "dominosa" else squares.from_json
                subjects.append(read(records[number]))
    return subjects


def _line(subject: Printable, number: int) -> str:
    if not isinstance(subject, Examined):
        record = {**squares.to_json(subject), "number": number}
        return json.dumps(record, separators=(",", ":")) + "\n"
    extras = {
        "tiles": str(subject.puzzle.tiles),
        "number": number,
        "level": subject.level,
        "score": subject.score,
        "verdict": subject.verdict,
        "solution": subject.solution,
    }
    return write_entry(Entry(subject.puzzle, extras))


def _records(path: str) -> Iterator[tuple[int, Mapping[str, Any]]]:
    for place, line in enumerate(read_text(path).splitlines(), 1):
        if line.strip():
            try:
                record = json.loads(line)
                number = values.integer(record["number"])
            except (ValueError, TypeError, KeyError, RecursionError):
                raise InputError(
                    f"{path}: line {place} is not a puzzle saved with a book"
                ) from None
            yield number, record


def _examined(record: Mapping[str, Any]) -> Examined:
    check_version(record.get("version"), VERSION)
    with blaming("title"):
        title = values.text(record.get("title", ""))
    progress = {key: record.get(key, ()) for key in ("placed", "walls")}
    puzzle = Puzzle(record.get("grid", ()), record.get("tiles"), title=title, **progress)
    solution = as_slots(record.get("solution", ()), puzzle.grid)
    if faults := check(puzzle, solution):
        raise InputError(f"the saved answer is wrong: {faults[0]}")
    with blaming("verdict"):
        verdict = values.one_of(list(Verdict))(record.get("verdict"))
    level = Level(record["level"]) if record.get("level") else None
    return Examined(puzzle, solution, level, record.get("score"), verdict)
