"""Items as the bytes of PDF, SVG or PNG files."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from dominosa.kinds import Entry
from dominosa.render.items import Item, answer_items, with_givens
from dominosa.render.options import Sheet
from dominosa.render.pdf import to_pdf, to_png
from dominosa.render.shapes import Drawing
from dominosa.render.sheets import answer_pages, draw_pages, draw_picture, puzzle_pages, style_of
from dominosa.render.svg import to_svg

_Document = tuple[Path, int, Iterator[Drawing]]
"""A file's name, how many pages or pictures go by that name, and their drawings."""


def check(path: Path, sheet: Sheet, like: Item | None = None) -> None:
    """Refuse what can be refused before the items exist. `like` is an item of their size."""
    style_of(sheet).label(sheet.title or "", 1, bold=True)
    if like is not None:
        for _, _, drawings in _documents([like], path, sheet):
            next(drawings)


def likely_names(path: Path, sheet: Sheet, count: int) -> list[Path]:
    """The files that so many entries will make, as far as that is known beforehand."""
    names = [path] if _is_on_paper(path, sheet) else _file_names(path, count)
    if sheet.answers != "separate":
        return names
    ending = "answers" if _is_on_paper(path, sheet) else "answer"
    return [*names, *(name.with_stem(f"{name.stem}-{ending}") for name in names)]


def family(path: Path) -> re.Pattern[str]:
    """The name of any file that a run with this output may write."""
    endings = "(-answers)?" if _is_pdf(path) else "(-answers)?(-[0-9]+)?(-answer)?"
    return re.compile(re.escape(path.stem) + endings + re.escape(path.suffix))


def files(entries: Sequence[Entry], path: Path, sheet: Sheet) -> Iterator[tuple[Path, bytes | str]]:
    return item_files([entry.item() for entry in entries], path, sheet)


def item_files(
    items: Sequence[Item], path: Path, sheet: Sheet
) -> Iterator[tuple[Path, bytes | str]]:
    for name, count, drawings in _documents(items, path, sheet):
        yield from zip(_file_names(name, count), encoded(drawings, name, sheet), strict=True)


def _is_on_paper(path: Path, sheet: Sheet) -> bool:
    return bool(_is_pdf(path) or sheet.paper or sheet.per_page or sheet.full_size)


def _documents(items: Sequence[Item], path: Path, sheet: Sheet) -> Iterator[_Document]:
    items = [
        replace(with_givens(item, sheet.givens), number=number)
        for number, item in enumerate(items, 1)
    ]
    on_paper = _is_on_paper(path, sheet)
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
