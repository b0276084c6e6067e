"""From a recipe to a book: `render_book` gives its files as bytes, and `publish` saves them."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from dominosa.books.content import Resources, gather, placeholders
from dominosa.books.cover import draw_cover
from dominosa.books.interior import Interior, lay_out
from dominosa.books.length import fitted, sample_items, to_count, trimmed
from dominosa.books.print_rules import spine_width
from dominosa.books.recipe import Recipe
from dominosa.books.recipe_file import read_recipe
from dominosa.books.saving import Companions, earlier_set, puzzle_files_of, saved_files, seed_of
from dominosa.core.deadline import Deadline, in_time
from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike, check_output, real_path, save
from dominosa.core.messages import InSection, NamedOption
from dominosa.core.options import files_named
from dominosa.core.progress import Listener, named_files
from dominosa.core.seeds import new_seed
from dominosa.core.wording import wording_warnings
from dominosa.render.pdf import to_pdf
from dominosa.render.shapes import INCH


class Book(NamedTuple):
    files: dict[Path, bytes]
    pages: int
    spine_inches: float


def render_book(recipe: Recipe, path: Path, resources: Resources, cover: bool = False) -> Book:
    """The interior as `path`, and beside it the cover and what prints the book again.

    Nothing is written. Files that the recipe names are read.
    """
    if recipe.seed is None and not recipe.is_resolved:
        recipe = replace(recipe, seed=new_seed())
    with located(recipe.path):
        recipe = fitted(recipe, resources)
        _rehearse(recipe, cover)
        contents = trimmed(recipe, gather(recipe, resources))
        items = [[entry.item() for entry in entries] for entries in contents]
        interior = lay_out(recipe, items, warn=resources.listener.warn)
        book = _drawn(recipe, interior, range(1, len(interior) + 1), path, resources, cover)
    files = book.files | saved_files(recipe, contents, Companions.of(path))
    return book._replace(files=files)


def preview_book(recipe: Recipe, resources: Resources, pages: Collection[int] = ()) -> Book:
    """The cover and the pages with these numbers, or else the first page of each part.

    If it has none of those pages, it shows its last.
    To be quick, a section repeats a few new puzzles, which need not be in the finished book.
    """
    recipe = fitted(recipe, resources)
    items = to_count(recipe, sample_items(recipe, resources))
    interior = lay_out(recipe, items, warn=resources.listener.warn)
    shown = [number for number in pages or interior.first_pages if 1 <= number <= len(interior)]
    shown = shown or [len(interior)]
    return _drawn(recipe, interior, shown, Path("preview.pdf"), resources, cover=True)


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
    return publish(read, Path(path), Resources(jobs, Deadline(time_limit), Listener()), cover)


def publish(recipe: Recipe, path: Path, resources: Resources, cover: bool = False) -> list[Path]:
    """Render the book and save it. An output that cannot be written is refused before any work."""
    if path.suffix.lower() != ".pdf":
        raise InputError(f"{path}: a book is a PDF; end the name in .pdf")
    names, listener = Companions.of(path), resources.listener
    sources = _sources(recipe)
    with located(NamedOption("exclude")):
        excluded = [
            file for name in recipe.exclude for file in (Path(name), *puzzle_files_of(name))
        ]
    inputs = [*sources, *excluded]
    pdfs = [path, names.cover] if cover else [path]
    saved = sorted({names.recipe, *map(names.holding, recipe.sections)})
    # A reprint in its own place already has its files beside it, and they stay as they are.
    in_place = recipe.is_resolved and any(name.resolve() in sources for name in saved)
    for output in pdfs if in_place else pdfs + saved:
        check_output(output, inputs)

    if recipe.seed is None and not recipe.is_resolved:
        recipe = replace(recipe, seed=seed_of(path))  # so that a correction keeps its puzzles
    book = render_book(recipe, path, resources, cover)
    files = {name: book.files[name] for name in pdfs} if in_place else book.files
    copies = {} if in_place else earlier_set(names, files)
    save(copies | files, inputs)

    for warning in wording_warnings(recipe.lang):
        listener.warn(warning)
    listener.wrote(files)
    spine = f"{book.spine_inches:.3f} in on {recipe.paper} paper"
    listener.note(f"{book.pages} pages; the spine is {spine}")
    if copies:
        listener.warn(
            f"the earlier {path} had other puzzles or an edited recipe, "
            f"so what prints it again is kept as {named_files(copies)}"
        )
    unwritten = [name for name in ([names.cover] if in_place else names) if name not in files]
    listener.left_over([one for one in unwritten if one.exists() and one.resolve() not in sources])
    return list(files)


def _sources(recipe: Recipe) -> set[Path]:
    """The files that the book is made from."""
    tables = [replace(recipe, exclude=()), *recipe.sections]
    names = [name for table in tables for name in files_named(table)]
    return {real_path(name) for name in (recipe.path, *names) if name}


def _rehearse(recipe: Recipe, cover: bool) -> None:
    """Meet any fault of the text, the layout or the print rules before the puzzles are made."""
    sections = []
    for number, section in enumerate(recipe.sections, 1):
        with located(InSection(number)):
            sections.append(placeholders(section))
    is_exact = all(section.source == "dominosa" for section in recipe.sections)
    interior = lay_out(recipe, sections, count_pages=is_exact)
    if cover:
        _cover(recipe, interior, warn=lambda text: None)


def _drawn(
    recipe: Recipe,
    interior: Interior,
    numbers: Collection[int],
    path: Path,
    resources: Resources,
    cover: bool,
) -> Book:
    pages = in_time(map(interior.page, numbers), resources.deadline)
    tracked = resources.listener.track(pages, len(numbers), "pages")
    files = {path: to_pdf(tracked, interior.style.typeface)}
    if cover:
        files[Companions.of(path).cover] = _cover(recipe, interior, resources.listener.warn)
    return Book(files, len(interior), spine_width(recipe, len(interior)) / INCH)


def _cover(recipe: Recipe, interior: Interior, warn: Callable[[str], None]) -> bytes:
    return to_pdf([draw_cover(recipe, interior, warn)], interior.style.typeface)
