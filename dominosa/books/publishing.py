"""Making a book and writing its files."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from dominosa.books.content import Effort, gather
from dominosa.books.fitting import lay_out
from dominosa.books.interior import Interior
from dominosa.books.print_rules import spine_width
from dominosa.books.recipe import Recipe, check_nameable, read_recipe
from dominosa.books.repeats import puzzle_files_of
from dominosa.books.saving import Companions, edited_recipe, saved_files
from dominosa.books.sources import stand_ins
from dominosa.core.deadline import Deadline, in_time
from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike, check_output, save
from dominosa.core.phrases import is_language_file
from dominosa.core.progress import Listener
from dominosa.render.pdf import to_pdf
from dominosa.render.shapes import INCH


def write_book(
    recipe: PathLike | None,
    path: PathLike,
    *,
    exclude: Iterable[PathLike] = (),
    cover: bool = False,
    jobs: int = 1,
    time_limit: float | None = None,
) -> list[Path]:
    """Make the book of a TOML recipe, or the default book for None, and give the files written.

    `exclude` names earlier books or puzzle files, and `cover` adds NAME.cover.pdf. A puzzle that
    is not unique raises a warning.
    """
    read = Recipe() if recipe is None else read_recipe(recipe)
    names = [exclude] if isinstance(exclude, str | Path) else exclude
    read = replace(read, exclude=(*read.exclude, *map(str, names)))
    return publish(read, path, Effort(jobs, Deadline(time_limit), Listener()), cover)


def publish(recipe: Recipe, path: PathLike, effort: Effort, cover: bool = False) -> list[Path]:
    book = Path(path)
    if book.suffix.lower() != ".pdf":
        raise InputError(f"{path}: a book is a PDF; end the name in .pdf")
    check_nameable(book.name)
    with located("exclude"):
        excluded = [file for name in recipe.exclude for file in puzzle_files_of(name)]
    own = _files_read(recipe)
    inputs = [*own, *excluded, *map(Path, recipe.exclude)]
    names = Companions.of(book)
    companions = {names.recipe, *map(names.holding, recipe.sections)}
    # A reprint in its own place already has its files beside it, and they stay as they are.
    in_place = recipe.is_resolved and bool(_real(companions) & _real(own))
    for output in [book, *[names.cover] * cover, *([] if in_place else sorted(companions))]:
        check_output(output, inputs)
    listener = effort.listener
    with located(recipe.path):
        rehearsed = _rehearse(recipe)
        if cover:
            _cover(recipe, rehearsed, lambda warning: None)
        contents = gather(recipe, excluded, effort)
        items = [[entry.item() for entry in entries] for entries in contents]
        interior = lay_out(recipe, items, warn=listener.warn)
        pages = effort.track(in_time(interior.draw(), effort.deadline), len(interior), "pages")
        pdfs = {book: to_pdf(pages, interior.style.typeface)}
        pdfs |= {names.cover: _cover(recipe, interior, listener.warn)} if cover else {}
    saved = {} if in_place else saved_files(recipe, contents, names)
    copies = edited_recipe(names.recipe, saved[names.recipe]) if saved else {}
    save({**copies, **saved, **pdfs}, inputs)
    listener.wrote(written := [*pdfs, *saved])
    spine = f"{spine_width(recipe, len(interior)) / INCH:.3f} in on {recipe.paper} paper"
    listener.note(f"{len(interior)} pages; the spine is {spine}")
    for copy in copies:
        listener.warn(f"{names.recipe} may have been edited, so the old one is kept as {copy}")
    kept = _real([*written, *own])
    others = [names.cover] if in_place else names
    listener.left_over([name for name in others if name.exists() and name.resolve() not in kept])
    return written


def _rehearse(recipe: Recipe) -> Interior:
    """Meet any fault of the text, the layout or the print rules before the puzzles are made."""
    sections = []
    for number, section in enumerate(recipe.sections, 1):
        with located(f"section {number}"):
            sections.append(stand_ins(section))
    is_exact = all(section.source == "dominosa" for section in recipe.sections)
    return lay_out(recipe, sections, count_pages=is_exact)


def _cover(recipe: Recipe, interior: Interior, warn: Callable[[str], None]) -> bytes:
    from dominosa.books.cover import draw_cover

    return to_pdf([draw_cover(recipe, interior, warn)], interior.style.typeface)


def _files_read(recipe: Recipe) -> list[Path]:
    names = [
        name
        for section in recipe.sections
        for name in (*section.files, section.saved, section.shape_file)
    ]
    names += [recipe.font, recipe.cover_image, recipe.lang * is_language_file(recipe.lang)]
    return [Path(name) for name in (recipe.path, *names) if name]


def _real(paths: Iterable[Path]) -> set[Path]:
    return {path.resolve() for path in paths}
