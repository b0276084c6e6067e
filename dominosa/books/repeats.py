"""Keeping a puzzle from appearing twice, even turned, mirrored or renumbered."""

from collections.abc import Hashable, Iterator
from pathlib import Path

from dominosa.books.recipe import read_recipe
from dominosa.books.saving import Companions
from dominosa.core.errors import InputError
from dominosa.formats import read_entries
from dominosa.kinds import Entry


def excluded_by(path: Path) -> set[Hashable]:
    """The identities of all that a file holds. A layout is also a grid."""
    entries = [entry for _, entry in read_entries(path)]
    entries += [Entry(entry.puzzle) for entry in entries if entry.kind.is_grid]
    return {entry.identity for entry in entries}


def puzzle_files_of(name: str) -> Iterator[Path]:
    """The files that `exclude` means: a book or its resolved recipe stands for what was saved."""
    path = Path(name)
    if path.suffix.lower() == ".toml":
        recipe = read_recipe(path)
        if not recipe.is_resolved:
            raise InputError(f"{name} does not fix its puzzles; give the book's .resolved.toml")
        yield from dict.fromkeys(Path(str(section.saved)) for section in recipe.sections)
    elif path.suffix.lower() == ".pdf":
        companions = Companions.of(path)
        if not companions.recipe.is_file():
            raise InputError(
                f"{name}: its {companions.recipe.name} is not beside it; if it is not a book, "
                f"exclude the file that `dominosa convert {name} -o old.jsonl` makes of it"
            )
        yield from puzzle_files_of(str(companions.recipe))
    else:
        yield path
