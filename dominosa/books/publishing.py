"""Making a book and writing its files."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from dominosa.books.gathering import Effort, gather, stand_ins
from dominosa.books.interior import lay_out
from dominosa.books.recipe import Recipe, read_recipe
from dominosa.books.repeats import puzzle_files_of
from dominosa.books.saving import Companions, edited_recipe, saved_files
from dominosa.core.blame import blaming
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.files import PathLike, check_output, write_together
from dominosa.publish import Listener
from dominosa.render.pdf import to_pdf


def write_book(
    recipe: PathLike | None,
    path: PathLike,
    *,
    exclude: Iterable[PathLike] = (),
    jobs: int = 1,
    time_limit: float | None = None,
) -> list[Path]:
    """Make the book of a TOML recipe, or the default book for None, and give the files written.

    `exclude` names earlier books or puzzle files. A puzzle that is not unique raises a warning.
    """
    read = Recipe() if recipe is None else read_recipe(recipe)
    names = [exclude] if isinstance(exclude, str | Path) else exclude
    read = replace(read, exclude=(*read.exclude, *map(str, names)))
    return publish(read, path, Effort(jobs, Deadline(time_limit), Listener()))


def publish(recipe: Recipe, path: PathLike, effort: Effort) -> list[Path]:
    book = Path(path)
    if book.suffix.lower() != ".pdf":
        raise InputError(f"{path}: a book is a PDF; end the name in .pdf")
    with blaming("exclude"):
        excluded = [file for name in recipe.exclude for file in puzzle_files_of(name)]
    own = _files_read(recipe)
    inputs = [*own, *excluded, *map(Path, recipe.exclude)]
    names = Companions.of(book)
    companions = {names.recipe, *map(names.holding, recipe.sections)}
    # A reprint in its own place already has its files beside it, and they stay as they are.
    in_place = recipe.is_resolved and bool(_real(companions) & _real(own))
    for output in [book, *([] if in_place else sorted(companions))]:
        check_output(output, inputs)
    with blaming(recipe.path):
        _rehearse(recipe)
        contents = gather(recipe, excluded, effort)
        interior = lay_out(recipe, [[entry.item() for entry in entries] for entries in contents])
        pdf = to_pdf(effort.track(interior.draw(), len(interior), "pages"), interior.style.typeface)
    saved = {} if in_place else saved_files(recipe, contents, names)
    copies = edited_recipe(names.recipe, saved[names.recipe]) if saved else {}
    write_together({**copies, **saved, book: pdf}, inputs)
    listener = effort.listener
    listener.wrote([book, *saved])
    for copy in copies:
        listener.warn(f"{names.recipe} may have been edited, so the old one is kept as {copy}")
    listener.left_over([name for name in names if saved and name not in saved and name.exists()])
    return [book, *saved]


def _rehearse(recipe: Recipe) -> None:
    """Meet any fault of the text, the layout or the print rules before the puzzles are made."""
    sections = []
    for number, section in enumerate(recipe.sections, 1):
        with blaming(f"section {number}"):
            sections.append(stand_ins(section))
    is_exact = all(section.source == "dominosa" for section in recipe.sections)
    lay_out(recipe, sections, count_pages=is_exact)


def _files_read(recipe: Recipe) -> list[Path]:
    names = [name for section in recipe.sections for name in (*section.files, section.saved)]
    return [Path(name) for name in (recipe.path, recipe.font, *names) if name]


def _real(paths: Iterable[Path]) -> set[Path]:
    return {path.resolve() for path in paths}
