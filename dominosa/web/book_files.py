"""The files that go with a book in the app: those that a visitor sends, and those of its ZIP.

All of this runs in a worker.
"""

from dataclasses import replace
from pathlib import Path

from dominosa.actions.archives import plain_name, recipe_among, unzipped
from dominosa.books.recipe import Recipe, Section
from dominosa.books.recipe_file import parse_recipe, recipe_text, relocated
from dominosa.books.remaking import as_made, renewed
from dominosa.books.saving import load_section
from dominosa.core.decoding import decode
from dominosa.core.errors import InputError, located
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Phrase
from dominosa.web.forms import Files, write_uploads

_UNRESOLVED = "book.toml"
"""In a ZIP, the recipe that makes such a book anew. It alone names what was excluded."""


def confined(recipe: Recipe, sent: Files) -> tuple[Recipe, Files]:
    """The recipe with its files among those sent, and those files, which are put in place."""
    with located(NamedOption("exclude")):
        excluded = _excluded(recipe, sent)
    available = sent | excluded
    named: Files = {}

    def among_files(path: str) -> str:
        name = plain_name(path)
        named[name] = _sent(name, available)
        return name

    recipe = relocated(replace(recipe, exclude=tuple(excluded)), among_files)
    write_uploads(named)
    return recipe, named


def to_make_anew(recipe: Recipe) -> Files:
    unresolved = replace(recipe, sections=tuple(map(renewed, recipe.sections)))
    return {_UNRESOLVED: recipe_text(unresolved, Path()).encode()}


def opened(uploads: Files) -> tuple[Recipe, Files]:
    """The book in a ZIP or among loose files, with the keys that made it, and its files."""
    files: Files = {}
    for name, data in uploads.items():
        files |= unzipped(data) if _is_zip(name) else {name: data}
    name = recipe_among(files)
    recipe = _recipe_in(name, files)
    if name != _UNRESOLVED and _UNRESOLVED in files:
        recipe = _with_origin(recipe, _recipe_in(_UNRESOLVED, files))
    recipe, named = confined(recipe, files)
    return replace(recipe, sections=tuple(map(_remembering, recipe.sections))), named


def _with_origin(recipe: Recipe, origin: Recipe) -> Recipe:
    """In a ZIP of version 1, only the unresolved recipe tells how the sections were made."""
    recipe = replace(recipe, exclude=origin.exclude)
    if len(origin.sections) != len(recipe.sections):
        return recipe
    sections = (
        section
        if section.remembers
        else replace(made, saved=section.saved, numbers=section.numbers, checksum=section.checksum)
        for section, made in zip(recipe.sections, origin.sections, strict=True)
    )
    return replace(recipe, sections=tuple(sections))


def _remembering(section: Section) -> Section:
    if not section.saved:
        return section
    return as_made(section, list(load_section(section).values()))


def _excluded(recipe: Recipe, sent: Files) -> Files:
    """Saved puzzles get new names, since every volume's have the same as this book's."""
    found = [pair for name in recipe.exclude for pair in _puzzle_files(plain_name(name), sent)]
    excluded: Files = {}
    for number, (name, data) in enumerate(found, 1):
        if name.endswith(".jsonl") or name in excluded:
            name = f"earlier-{number}{Path(name).suffix}"
        excluded[name] = data
    return excluded


def _puzzle_files(name: str, sent: Files) -> list[tuple[str, bytes]]:
    """A volume's ZIP stands for its puzzles and all that it excluded."""
    if not _is_zip(name):
        return [(name, _puzzle_file(name, sent))]
    data = _sent(name, sent)
    with located(name):
        inner = unzipped(data)
        names = [one for one in inner if one.endswith((".puzzles.jsonl", ".figures.jsonl"))]
        if names and _UNRESOLVED in inner:
            names += map(plain_name, _recipe_in(_UNRESOLVED, inner).exclude)
        found = [(one, _puzzle_file(one, inner)) for one in dict.fromkeys(names)]
    if not found:
        raise InputError(Phrase("binding.exclude_what", file=name))
    return found


def _puzzle_file(name: str, files: Files) -> bytes:
    """A recipe or a book would be followed to the paths that it names."""
    if name.lower().endswith((".toml", ".pdf")):
        raise InputError(Phrase("binding.exclude_what", file=name))
    return _sent(name, files)


def _sent(name: str, files: Files) -> bytes:
    if name not in files:
        raise InputError(Phrase("binding.not_sent", file=name))
    return files[name]


def _recipe_in(name: str, files: Files) -> Recipe:
    with located(name):
        return parse_recipe(decode(files[name]))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")
