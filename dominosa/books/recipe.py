"""A book's recipe, and reading and writing it as TOML."""

import difflib
import json
import os
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from dominosa.books import key_checks
from dominosa.books.key_checks import Check
from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike, read_text
from dominosa.core.limits import MAX_ORDER, check_version
from dominosa.core.phrases import is_language_file, load_language
from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Level
from dominosa.render.options import PER_PAGE
from dominosa.squares.generate import LEVELS

VERSION = 1
MOST_PUZZLES = 10_000

_Value = TypeVar("_Value")

_PATH_KEYS = ("font", "exclude", "files", "saved", "cover_image")
_ANY_SECTION = ("kind", "title", "text", "per_page", "pips")
# What a section may hold besides, for each source of puzzles.
_SOURCES = {
    "saved": ("saved", "numbers"),
    "files": ("files", "tiles", "givens"),
    "dominosa": ("count", "order", "level", "givens", "tiles", "shape"),
    "squares": ("count", "figure", "level", "extra_clues"),
    "challenges": ("count", "figure"),
}
_KINDS = ("dominosa", "squares", "challenges")


def _key(check: Check, default: _Value) -> _Value:
    return field(default=default, metadata={"check": check})


def _tile_set(value: object) -> str:
    return str(TileSet.parse(key_checks.text(value)))


@dataclass(frozen=True, kw_only=True)
class Section:
    """Each field is a key of a [[section]] table. None leaves the choice to the book."""

    kind: str = _key(key_checks.one_of(_KINDS), "dominosa")
    title: str | None = _key(key_checks.text, None)
    text: str | None = _key(key_checks.text, None)
    per_page: int | None = _key(key_checks.one_of(PER_PAGE), None)
    pips: bool | None = _key(key_checks.switch, None)
    count: int = _key(key_checks.whole(1, MOST_PUZZLES), 24)
    order: int | None = _key(key_checks.whole(1, MAX_ORDER), None)
    level: Level | None = _key(key_checks.one_of(list(Level)), None)  # noqa: RUF009
    givens: int = _key(key_checks.whole(0, MOST_PUZZLES), 0)
    shape: str | None = _key(key_checks.file_name, None)
    figure: str = _key(key_checks.text, "new")
    extra_clues: int = _key(key_checks.whole(0, MOST_PUZZLES), 0)
    files: tuple[str, ...] = _key(key_checks.file_names, ())
    tiles: str | None = _key(_tile_set, None)
    saved: str | None = _key(key_checks.file_name, None)
    numbers: tuple[int, int] | None = _key(key_checks.span, None)

    @property
    def shape_file(self) -> str | None:
        """`shape`, unless that is the outline itself."""
        return self.shape if self.shape and _names_files("shape", self.shape) else None

    @property
    def source(self) -> str:
        return "saved" if self.saved else "files" if self.files else self.kind


_DEFAULT_SECTIONS = tuple(Section(level=level, count=30) for level in list(Level)[:4])


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """Each field with a check is a key at the top of the file. `path` is where it was read from."""

    title: str | None = _key(key_checks.text, None)
    subtitle: str | None = _key(key_checks.text, None)
    author: str = _key(key_checks.text, "")
    publisher: str = _key(key_checks.text, "")
    copyright: str = _key(key_checks.text, "")
    isbn: str = _key(key_checks.isbn, "")
    introduction_title: str | None = _key(key_checks.text, None)
    introduction: str = _key(key_checks.text, "")
    closing_title: str | None = _key(key_checks.text, None)
    closing: str = _key(key_checks.text, "")
    lang: str = _key(key_checks.language, "en")
    font: str | None = _key(key_checks.file_name, None)
    trim: str = _key(key_checks.trim, "6x9")
    paper: str = _key(key_checks.one_of(("white", "cream")), "white")
    margin: float = _key(key_checks.inches, 0.5)
    gutter: float | None = _key(key_checks.inches, None)
    print_on_demand: bool = _key(key_checks.switch, True)
    per_page: int | None = _key(key_checks.one_of(PER_PAGE), None)
    pips: bool = _key(key_checks.switch, False)
    large_print: bool = _key(key_checks.switch, False)
    checklist: bool = _key(key_checks.switch, True)
    lessons: bool | None = _key(key_checks.switch, None)
    cover_colour: str = _key(key_checks.colour, "navy")
    cover_image: str | None = _key(key_checks.file_name, None)
    back_text: str | None = _key(key_checks.text, None)
    seed: int = _key(key_checks.integer, 1)
    exclude: tuple[str, ...] = _key(key_checks.file_names, ())
    sections: tuple[Section, ...] = _DEFAULT_SECTIONS
    path: Path | None = None

    @property
    def is_resolved(self) -> bool:
        return all(section.saved for section in self.sections)


def read_recipe(path: PathLike) -> Recipe:
    """File names in it are taken from the recipe's own folder."""
    text, folder = read_text(path), Path(path).parent
    with located(path):
        try:
            table = tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
        except (ValueError, RecursionError) as error:
            raise InputError(f"this is not valid TOML: {error}") from None
        with located("version"):
            check_version(table.pop("version", VERSION), VERSION)
        tables = table.pop("section", None)
        settings = _checked(table, Recipe, folder)
        with located("lang"):
            load_language(settings.get("lang", Recipe.lang))
        if tables is not None:
            settings["sections"] = _sections(tables, folder)
        return Recipe(**settings, path=Path(path))


def recipe_text(recipe: Recipe, folder: Path) -> str:
    """The recipe as a file in `folder`. Defaults are spelt out, in case they ever change."""
    lines = [f"version = {VERSION}", *_lines(recipe, list(_keys(Recipe)), folder)]
    for section in recipe.sections:
        keys = [*_ANY_SECTION, *_SOURCES[section.source]]
        lines += ["", "[[section]]", *_lines(section, keys, folder)]
    return "\n".join(lines) + "\n"


def _keys(kind: type[Recipe | Section]) -> dict[str, Field[Any]]:
    return {key.name: key for key in fields(kind) if key.metadata}


def _sections(tables: object, folder: Path) -> tuple[Section, ...]:
    if not isinstance(tables, list) or not tables or not all(type(one) is dict for one in tables):
        raise InputError("section: start each section with [[section]], in double brackets")
    sections = []
    for number, table in enumerate(tables, 1):
        with located(f"section {number}"):
            sections.append(_section(table, folder))
    return tuple(sections)


def _section(table: Mapping[str, object], folder: Path) -> Section:
    section = Section(**_checked(table, Section, folder))
    if "files" in table and not section.files:
        raise InputError("files: the list is empty")
    kind = f'kind = "{section.kind}"'
    for key in table:
        if key not in (*_ANY_SECTION, *_SOURCES[section.source]):
            source = kind if section.source in _KINDS else section.source
            raise InputError(f"{key}: this key does not go with {source}")
        if key in ("tiles", "givens") and section.kind != "dominosa":
            raise InputError(f"{key}: this key does not go with {kind}")
    if section.kind == "squares" and section.level:
        with located("level"):
            key_checks.one_of(LEVELS)(str(section.level))
    if section.saved and not section.numbers:
        raise InputError("numbers: this key is needed with saved")
    return section


def _checked(
    table: Mapping[str, object], kind: type[Recipe | Section], folder: Path
) -> dict[str, Any]:
    keys, settings = _keys(kind), {}
    for key, value in table.items():
        with located(key):
            if key not in keys:
                raise InputError(f"there is no such key; {_key_advice(key, kind)}")
            settings[key] = keys[key].metadata["check"](value)
            if _names_files(key, settings[key]):
                settings[key] = _each_name(settings[key], lambda name: str(folder / name))
    return settings


def _key_advice(key: str, kind: type[Recipe | Section]) -> str:
    if kind is Section and key in _keys(Recipe):
        return "it belongs above the first [[section]]"
    if kind is Recipe and key in _keys(Section):
        return "it belongs in a [[section]]"
    known = [*_keys(kind), *(["section"] if kind is Recipe else [])]
    near = difflib.get_close_matches(key.lower(), known, n=1)
    return f"did you mean {near[0]}?" if near else f"the keys are {', '.join(known)}"


def _names_files(key: str, value: Any) -> bool:
    if key == "shape":
        return not set(value) <= set("#._ \t\n")
    return is_language_file(value) if key == "lang" else key in _PATH_KEYS


def _each_name(value: str | tuple[str, ...], change: Check) -> str | tuple[str, ...]:
    return change(value) if isinstance(value, str) else tuple(map(change, value))


def check_nameable(name: str) -> str:
    """A recipe is UTF-8, and a file system may allow names that are not."""
    if (shown := name.encode(errors="replace").decode()) != name:
        raise InputError(f"{shown}: a recipe cannot name this file; choose a name in UTF-8")
    return name


def _relative(name: str, folder: Path) -> str:
    path = Path(name).parent.resolve() / Path(name).name
    try:
        return Path(os.path.relpath(path, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()


def _lines(table: Recipe | Section, keys: list[str], folder: Path) -> Iterator[str]:
    for key in keys:
        value = getattr(table, key)
        if value is None or value == ():
            continue
        if _names_files(key, value):
            value = _each_name(value, lambda name: check_nameable(_relative(name, folder)))
        # JSON's strings, numbers, lists and booleans are TOML's too.
        yield f"{key} = {json.dumps(value, ensure_ascii=False)}"
