"""Which files a request for drawings gives, and what each holds."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from dominosa.core.files import numbered_names
from dominosa.core.phrases import Language
from dominosa.render.items import Item, answer_items
from dominosa.render.options import Sheet
from dominosa.render.pdf import to_pdf, to_png
from dominosa.render.shapes import WHITE, Drawing, Ink
from dominosa.render.sheets import answer_pages, draw_pages, draw_picture, puzzle_pages, style_of


class Document(NamedTuple):
    """A file and its drawings, which are made as they are read. Documents are read in order."""

    path: Path
    drawings: Iterable[Drawing]
    shown: Sequence[int] = ()
    """The items whose puzzles or answers it has, by their places in the request."""


def plan_documents(items: Sequence[Item], path: Path, sheet: Sheet) -> list[Document]:
    """Pages are laid out at once, so that what cannot fit is refused before any is drawn."""
    shown = list(in_series(items, sheet))
    if not _is_on_paper(path, sheet):
        return _pictures(shown, path, sheet)
    return _on_paper(shown, path, sheet, _hidden_levels(items, shown, sheet))


def _hidden_levels(
    items: Sequence[Item], shown: Sequence[Item], sheet: Sheet
) -> dict[int | None, str]:
    """By number. The answers tell the teacher of a mixed class which puzzle is of which level."""
    if not sheet.no_level or len({item.level for item in items}) < 2:
        return {}
    say = style_of(sheet).language.say
    return {
        numbered.number: say(f"level.{item.level}")
        for item, numbered in zip(items, shown, strict=True)
        if item.level
    }


def likely_names(path: Path, sheet: Sheet, count: int) -> list[Path]:
    """The files that so many items will make, as far as that is known beforehand."""
    on_paper = _is_on_paper(path, sheet)
    names = [path] if on_paper else _picture_names(path, sheet, count)
    apart = names[_first_apart(sheet, len(names)) :]
    return [*names, *(_suffixed(name, "answers" if on_paper else "answer") for name in apart)]


def family(path: Path) -> re.Pattern[str]:
    """The name of any file that a run with this output may write.

    A PDF is numbered only in a series, and the user's own may be named like that.
    """
    endings = "(-answers?)?" if _is_pdf(path) else "(-answers)?(-[0-9]+)?(-answer)?"
    return re.compile(re.escape(path.stem) + endings + re.escape(path.suffix))


def encoded(
    drawings: Iterable[Drawing], path: Path, sheet: Sheet, background: Ink | None = WHITE
) -> bytes:
    """The content of a file. Only a PDF holds more than one drawing."""
    typeface = style_of(sheet).typeface
    if _is_pdf(path):
        return to_pdf(drawings, typeface)
    [drawing] = drawings
    if path.suffix.lower() == ".png":
        return to_png(drawing, typeface, sheet.dpi)
    from dominosa.render.svg import to_svg

    return to_svg(drawing, typeface, background).encode()


def paged(path: Path, pages: Iterator[Drawing], shown: Sequence[Sequence[int]]) -> list[Document]:
    """One PDF, or a picture of each page. `shown` has the items of each."""
    if _is_pdf(path):
        return [Document(path, pages, sorted(set().union(*shown)))]
    names = numbered_names(path, len(shown))
    return [Document(name, islice(pages, 1), its) for name, its in zip(names, shown, strict=True)]


def _is_on_paper(path: Path, sheet: Sheet) -> bool:
    return sheet.wants_pages or (_is_pdf(path) and not sheet.wants_pictures)


def _on_paper(
    items: Sequence[Item], path: Path, sheet: Sheet, answer_notes: Mapping[int | None, str]
) -> list[Document]:
    puzzles = puzzle_pages(items, sheet)
    places = {item.number: at for at, item in enumerate(items)}
    files = {path: [puzzles]}
    if sheet.answers != "none" and any(item.answer for item in items):
        name = _suffixed(path, "answers") if sheet.answers == "separate" else path
        files.setdefault(name, []).append(answer_pages(puzzles, sheet, answer_notes))
    documents = []
    for name, runs in files.items():
        shown = [[places[item.number] for item in page.items] for run in runs for page in run.pages]
        documents += paged(name, draw_pages(*runs), shown)
    return documents


def _pictures(items: Sequence[Item], path: Path, sheet: Sheet) -> list[Document]:
    names, language = _picture_names(path, sheet, len(items)), style_of(sheet).language
    answers = [_titled_answer(item, language) for item in items]
    title = None if sheet.answers == "previous" else sheet.title  # it goes under the next puzzle
    plain = replace(sheet, title=title, name_date=False, rules=False, simple_rules=None)
    # Slots of one height all have the same layout, so that a batch's last answer fills the gap
    # in the first slot of the next.
    keeps_gap = sheet.height_mm and sheet.answers == "previous"

    def puzzle(at: int) -> Iterator[Drawing]:
        earlier = answers[at - 1] if at else []
        below = {"end": answers[at], "previous": earlier}.get(sheet.answers or "", [])
        if keeps_gap and not below:
            yield draw_picture([items[at], *answers[at]], sheet, blank=1)
        else:
            yield draw_picture([items[at], *below], sheet)

    def answer(at: int) -> Iterator[Drawing]:
        if keeps_gap:
            yield draw_picture([items[at], *answers[at]], sheet, blank=0)
        else:
            yield draw_picture(answers[at], plain)

    return [Document(name, puzzle(at), [at]) for at, name in enumerate(names)] + [
        Document(_suffixed(names[at], "answer"), answer(at), [at])
        for at in range(_first_apart(sheet, len(items)), len(items))
        if answers[at]
    ]


def _first_apart(sheet: Sheet, count: int) -> int:
    """From where on the answers have files of their own. The last has no next puzzle to go with."""
    return {"separate": 0, "previous": count - 1}.get(sheet.answers or "", count)


def in_series(items: Sequence[Item], sheet: Sheet) -> Iterator[Item]:
    """The items with their numbers, dates and levels as shown. A lone one needs no number."""
    language, is_numbered = style_of(sheet).language, len(items) > 1 or sheet.first_number
    for index, item in enumerate(items):
        number = (sheet.first_number or 1) + index if is_numbered else None
        day, level = sheet.date_of(index), None if sheet.no_level else item.level
        yield replace(item, number=number, date=language.date(day) if day else "", level=level)


def _titled_answer(item: Item, language: Language) -> list[Item]:
    """The item's answer, if it has one."""
    title = " \N{MIDDLE DOT} ".join(filter(None, [language.say("page.answer"), item.title]))
    return [replace(answer, title=title, date=item.date) for answer in answer_items([item])]


def _picture_names(path: Path, sheet: Sheet, count: int) -> list[Path]:
    """Those of a series do not depend on its length, so that the next batch goes on from them."""
    if not (sheet.first_number or sheet.start_date):
        return numbered_names(path, count)
    names = []
    for index in range(count):
        name = _suffixed(path, f"{sheet.first_number + index:03}") if sheet.first_number else path
        day = sheet.date_of(index)
        names.append(_suffixed(name, day.isoformat()[:10]) if day else name)
    return names


def _suffixed(path: Path, ending: str) -> Path:
    return path.with_stem(f"{path.stem}-{ending}")


def _is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"
