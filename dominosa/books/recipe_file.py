"""Reading and writing a recipe as TOML."""

import os
import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomli_w

from dominosa.books.recipe import Recipe, Section
from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike, read_text
from dominosa.core.limits import check_version
from dominosa.core.messages import InSection, NamedOption, about, at
from dominosa.core.options import check_keys, options_of, validated, with_files
from dominosa.core.phrases import Listing, Phrase
from dominosa.formats.shapes import shape_or_file

VERSION = 2


def read_recipe(path: PathLike) -> Recipe:
    """File names in it are taken from the recipe's own folder."""
    text, folder = read_text(path), Path(path).parent
    with located(path):
        recipe = parse_recipe(text)
    recipe = relocated(recipe, lambda name: str(folder / name))
    sections = tuple(
        replace(section, shape=tuple(shape_or_file(shape, folder) for shape in section.shape))
        for section in recipe.sections
    )
    return replace(recipe, sections=sections, path=Path(path))


def parse_recipe(text: str) -> Recipe:
    try:
        table = tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        raise InputError(Phrase("recipe.not_toml", reason=str(error))) from None
    return recipe_of(table)


def recipe_of(table: Mapping[str, Any]) -> Recipe:
    """The recipe of a file's keys or a form's. No file that it names is opened."""
    settings = dict(table)
    with located("version"):
        check_version(settings.pop("version", VERSION), VERSION)
    _check_place(settings, Recipe, Section, "recipe.key_of_section")
    check_keys(settings, [*options_of(Recipe), "section"])
    if "section" in settings:
        settings["sections"] = _sections(settings.pop("section"))
    return validated(Recipe, settings)


def relocated(recipe: Recipe, new_name: Callable[[str], str]) -> Recipe:
    """With a new name for every file that it or its sections name. `new_name` may refuse one."""
    sections = []
    for number, section in enumerate(recipe.sections, 1):
        with located(InSection(number)):
            sections.append(with_files(section, new_name))
    return replace(with_files(recipe, new_name), sections=tuple(sections))


def recipe_text(recipe: Recipe, folder: Path) -> str:
    """The recipe as a file in `folder`. Defaults are spelt out, in case they ever change."""
    recipe = relocated(recipe, lambda name: _relative(name, folder))
    settings = _table(recipe, options_of(Recipe))
    sections = [_table(section, section.keys_in_use) for section in recipe.sections]
    return tomli_w.dumps({"version": VERSION, **settings, "section": sections})


def as_recipe_key(option: NamedOption) -> str:
    """`per_page` or `per_page = 2`."""
    if option.setting is None:
        return option.name
    return tomli_w.dumps({option.name: option.setting}).strip()


def _sections(tables: object) -> list[Section]:
    if not isinstance(tables, list) or not tables or not all(type(one) is dict for one in tables):
        raise InputError(at("section", Phrase("recipe.not_sections")))
    sections = []
    for number, table in enumerate(tables, 1):
        with located(InSection(number)):
            sections.append(_section(table))
    return sections


def _section(table: Mapping[str, Any]) -> Section:
    _check_place(table, Section, Recipe, "recipe.key_of_book")
    section = validated(Section, table)
    if section.saved and "count" not in table:
        section = replace(section, remembers=False)
    if "files" in table and not section.files:
        raise InputError(about("files", Phrase("recipe.no_files")))
    for key in table:
        if key not in section.keys_in_use:
            others = [NamedOption("kind", section.kind)]
            if not section.is_new:
                others.append(NamedOption(section.source))
            fault = Phrase("recipe.key_clashes", others=Listing(tuple(others)))
            raise InputError(at(key, fault))
    return section


def _check_place(keys: Iterable[str], model: type, other: type, fault_key: str) -> None:
    """TOML gives a key to the table above it, which is easy to overlook."""
    for key in keys:
        if key in options_of(other) and key not in options_of(model):
            raise InputError(at(key, Phrase(fault_key)))


def _table(values: Recipe | Section, keys: Iterable[str]) -> dict[str, Any]:
    return {key: value for key in keys if (value := getattr(values, key)) not in (None, ())}


def _relative(name: str, folder: Path) -> str:
    path = Path(name).parent.resolve() / Path(name).name
    try:
        return Path(os.path.relpath(path, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()
