"""Writing items to PDF, SVG or PNG files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from dominosa.core.errors import InputError
from dominosa.core.files import PathLike, check_output, write_atomically
from dominosa.render.items import Item, answer_items, with_givens
from dominosa.render.options import Sheet, is_drawing
from dominosa.render.pdf import to_pdf, to_png
from dominosa.render.shapes import Drawing
from dominosa.render.sheets import answer_pages, draw_pages, draw_picture, puzzle_pages, style_of
from dominosa.render.svg import to_svg

_Document = tuple[Path, int, Iterator[Drawing]]
"""A file's name, how many pages or pictures go by that name, and their drawings."""


def check_request(
    path: PathLike, sheet: Sheet, like: Item | None = None, inputs: Iterable[PathLike] = ()
) -> None:
    """Refuse what can be refused before the items exist. `like` is an item of their size."""
    if not is_drawing(path):
        raise InputError(f"{path}: cannot tell what to draw; end the name in .pdf, .svg or .png")
    check_output(path, [*inputs, *filter(None, [sheet.font])])
    style_of(sheet).label(sheet.title or "", 1, bold=True)
    if like is not None:
        for _, _, drawings in _documents([like], Path(path), sheet):
            next(drawings)


def write_items(
    items: Iterable[Item], path: PathLike, sheet: Sheet, inputs: Iterable[PathLike] = ()
) -> list[Path]:
    """Draw the items, and give the files that were written.

    Items may be made on demand: a bad request is refused as soon as the first has come.
    """
    protected = list(inputs)
    check_request(path, sheet, inputs=protected)
    gathered: list[Item] = []
    for item in items:
        if not gathered:
            check_request(path, sheet, item)
        gathered.append(item)
    if not gathered:
        raise InputError(f"{path}: there is nothing to draw")
    documents = [
        (_file_names(name, count), drawings)
        for name, count, drawings in _documents(gathered, Path(path), sheet)
    ]
    for names, _ in documents:
        for name in names:
            check_output(name, protected)
    # All is drawn before anything is written, so that a refusal leaves no part of the files.
    files = {
        name: data
        for names, drawings in documents
        for name, data in zip(names, encoded(drawings, names[0], sheet), strict=True)
    }
    for name, data in files.items():
        write_atomically(name, data, protected)
    return list(files)


def _documents(items: Sequence[Item], path: Path, sheet: Sheet) -> Iterator[_Document]:
    items = [
        replace(with_givens(item, sheet.givens), number=number)
        for number, item in enumerate(items, 1)
    ]
    on_paper = bool(_is_pdf(path) or sheet.paper or sheet.per_page or sheet.full_size)
    answers = sheet.answers or ("end" if on_paper else "none")
    separate = answers == "separate" and any(item.answer for item in items)
    answer_path = path.with_stem(f"{path.stem}-answers")
    if on_paper:
        runs = [puzzle_pages(items, sheet)]
        if answers == "end":
            runs.append(answer_pages(items, sheet))
        yield path, sum(map(len, runs)), draw_pages(*runs)
        if separate:
            apart = answer_pages(items, sheet)
            yield answer_path, len(apart), draw_pages(apart)
        return
    groups = [[item, *answer_items([item] if answers == "end" else [])] for item in items]
    yield path, len(groups), (draw_picture(group, sheet) for group in groups)
    if separate:
        bare = replace(sheet, name_date=False, rules=False)
        for name, item in zip(_file_names(path, len(items)), items, strict=True):
            if item.answer:
                picture = draw_picture(answer_items([item]), bare)
                yield name.with_stem(f"{name.stem}-answer"), 1, iter([picture])


def _file_names(path: Path, count: int) -> list[Path]:
    if count == 1 or _is_pdf(path):
        return [path]
    digits = len(str(count))
    return [path.with_stem(f"{path.stem}-{number:0{digits}}") for number in range(1, count + 1)]


def encoded(drawings: Iterable[Drawing], path: Path, sheet: Sheet) -> Iterator[bytes | str]:
    typeface = style_of(sheet).typeface
    if _is_pdf(path):
        yield to_pdf(drawings, typeface)
    elif path.suffix.lower() == ".svg":
        yield from (to_svg(drawing, typeface) for drawing in drawings)
    else:
        yield from (to_png(drawing, typeface, sheet.dpi) for drawing in drawings)


def _is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"
