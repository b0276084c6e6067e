"""The files saved beside a book, which print it again and keep its puzzles out of the next."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from dominosa.books.recipe import Recipe, Section
from dominosa.books.recipe_file import read_recipe, recipe_text
from dominosa.books.remaking import as_made
from dominosa.core.checker import check
from dominosa.core.errors import InputError, located
from dominosa.core.files import free_name, read_bytes, read_text
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle, as_slots
from dominosa.core.verdicts import Level, Verdict
from dominosa.core.wording import is_language_file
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


def puzzle_files_of(name: str) -> list[Path]:
    """The files that `exclude` means: a book or its resolved recipe stands for what was saved."""
    path = Path(name)
    if path.suffix.lower() == ".zip":
        raise InputError(f"{name} is a ZIP; unpack it, and exclude the book.pdf in it")
    if path.suffix.lower() == ".pdf":
        path = Companions.of(path).recipe
        if not path.is_file():
            raise InputError(
                f"{name}: its {path.name} is not beside it; "
                "if it is not a book, convert it to a .jsonl file and exclude that"
            )
    if path.suffix.lower() != ".toml":
        return [path]
    recipe = read_recipe(path)
    if not recipe.is_resolved:
        raise InputError(f"{path} does not fix its puzzles; give the book's .resolved.toml")
    return list(dict.fromkeys(Path(str(section.saved)) for section in recipe.sections))


def seed_of(book: Path) -> int | None:
    """That of the book of this name, if there is one and its recipe can still be read."""
    try:
        return read_recipe(Companions.of(book).recipe).seed
    except InputError:
        return None


def saved_files(
    recipe: Recipe, contents: Sequence[Sequence[Entry]], names: Companions
) -> dict[Path, bytes]:
    """The resolved recipe comes last, as it points to the others."""
    texts: dict[Path, str] = {}
    sections, first = [], 1
    for section, entries in zip(recipe.sections, contents, strict=True):
        path = names.holding(section)
        numbered = [_to_save(entry, number) for number, entry in enumerate(entries, first)]
        texts[path] = texts.get(path, "") + to_text(numbered, "jsonl")
        numbers = first, first + len(entries) - 1
        sections.append(replace(as_made(section, entries), saved=str(path), numbers=numbers))
        first += len(entries)
    checksums = {str(path): _checksum(dict(_records(text))) for path, text in texts.items()}
    sections = [replace(each, checksum=checksums[str(each.saved)]) for each in sections]
    resolved = replace(recipe, sections=tuple(sections), exclude=())
    if is_language_file(recipe.lang) and Path(recipe.lang).resolve() != names.wording.resolve():
        texts[names.wording] = read_text(recipe.lang)
        resolved = replace(resolved, lang=str(names.wording))
    try:
        texts[names.recipe] = _sealed(_PREFACE + recipe_text(resolved, names.recipe.parent))
    except UnicodeEncodeError:
        raise InputError("a recipe cannot name one of the files; choose a name in UTF-8") from None
    return {path: text.encode() for path, text in texts.items()}


def earlier_set(names: Companions, new: Mapping[Path, bytes]) -> dict[Path, bytes]:
    """Copies of an earlier book's files, if the `new` ones would lose its puzzles or an edit.

    They share a free ending, and the recipe among them points to the other copies.
    """
    recipe = read_bytes(names.recipe) if names.recipe.is_file() else b""
    old = {
        name: read_bytes(name)
        for name in (names.puzzles, names.figures, names.wording)
        if name.is_file() and (name in new or _quoted(name) in recipe)
    }
    text = recipe.decode(errors="replace")
    is_edited = text not in ("", _sealed(text.partition(_SEAL)[0]))
    if not is_edited and all(old[name] == new.get(name) for name in old if name != names.wording):
        return {}

    def copy_of(name: Path, recipe_copy: Path) -> Path:
        return name.with_stem(name.stem + recipe_copy.stem.removeprefix(names.recipe.stem))

    def is_taken(name: Path) -> bool:
        return name == names.recipe or any(copy_of(one, name).exists() for one in names)

    free = free_name(names.recipe, "old", is_taken)
    for name in old:
        recipe = recipe.replace(_quoted(name), _quoted(copy_of(name, free)))
    copies = {copy_of(name, free): data for name, data in old.items()}
    return {free: recipe, **copies} if recipe else copies


def _quoted(path: Path) -> bytes:
    """As a recipe in its folder names it."""
    return json.dumps(path.name, ensure_ascii=False).encode(errors="replace")


def _checksum(records: Mapping[int, Mapping[str, Any]]) -> str:
    """Of the puzzles alone, so that a level can be corrected and an editor may respace the file."""
    keys = "grid", "figure", "clues", "conditions"
    puzzles = [[number, *map(records[number].get, keys)] for number in sorted(records)]
    return f"{zlib.crc32(json.dumps(puzzles, sort_keys=True).encode()):08x}"


def _sealed(text: str) -> str:
    return f"{text}{_SEAL}{zlib.crc32(text.encode()):08x}\n"


def _to_save(entry: Entry, number: int) -> Entry:
    """A grid's tile set is spelt out, in case another would ever be inferred."""
    if not isinstance(entry.subject, Puzzle):
        return replace(entry, extras={"number": number})
    extras = {"tiles": str(entry.subject.tiles), "number": number}
    return replace(entry, verdict=entry.verdict or Verdict.UNIQUE, extras=extras)


def load_section(section: Section) -> dict[int, Entry]:
    """Its puzzles by number. Levels and givens are taken on trust, but each answer is checked."""
    assert section.saved and section.numbers
    first, last = section.numbers
    text, entries = read_text(section.saved), {}
    with located(section.saved):
        records = dict(_records(text))
        for number in range(first, last + 1):
            if number not in records:
                raise InputError(Phrase("recipe.saved_lacks", number=number))
            with located(Phrase("place.puzzle", number=number)):
                entry = _restored(records[number])
            # Version 1.1 saved the answer of the bare puzzle, whatever moves were drawn in it.
            entries[number] = entry if _answer_keeps_moves(entry) else entry.examined()
        if section.checksum not in (None, _checksum(records)):
            raise InputError(Phrase("recipe.saved_other"))
    return entries


def _records(text: str) -> Iterator[tuple[int, Mapping[str, Any]]]:
    for line_number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            yield int(record["number"]), record
        except (ValueError, TypeError, KeyError):
            raise InputError(Phrase("recipe.saved_line", number=line_number)) from None


def _restored(record: Mapping[str, Any]) -> Entry:
    subject = kind_of_record(record).from_json(record).subject
    level = Level(record["level"]) if record.get("level") else None
    entry = Entry(subject, level=level, score=record.get("score"))
    if not isinstance(subject, Puzzle):
        return entry
    solution = as_slots(record.get("solution", ()), subject.grid)
    if faults := check(subject, solution):
        raise InputError(Phrase("recipe.saved_answer", fault=faults[0]))
    if record.get("verdict") not in list(Verdict):
        raise InputError(f"verdict: choose from {', '.join(Verdict)}")
    return replace(entry, solution=solution, verdict=Verdict(record["verdict"]))


def _answer_keeps_moves(entry: Entry) -> bool:
    moves = entry.position
    answer = entry.item().answer if moves else None
    return answer is None or (
        set(answer.dominoes).issuperset(moves.placed)
        and set(answer.dominoes).isdisjoint(moves.walls)
        and all(answer.numbers[cell] == number for cell, number in moves.numbers)
    )
