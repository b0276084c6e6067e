"""Entries as the bytes of PDF, SVG or PNG files. `dominosa.page` does the same for HTML."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from dominosa.core.deadline import Deadline, in_time
from dominosa.core.errors import InputError, located
from dominosa.core.limits import check_givens
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Phrase
from dominosa.kinds import Entry
from dominosa.render.documents import encoded, family, likely_names, plan_documents
from dominosa.render.items import Item
from dominosa.render.options import Sheet
from dominosa.render.sheets import style_of
from dominosa.render.style import check_title

__all__ = ["check", "family", "files", "likely_names"]


def check(path: Path, sheet: Sheet, like: Item | None = None) -> None:
    for name in ("until", "split", "practice"):
        if getattr(sheet, name):
            raise InputError(Phrase("sheet.only_html", option=NamedOption(name)))
    style = style_of(sheet)
    with located(NamedOption("title")):
        check_title(sheet.title or "")
        style.label(sheet.title or "", 1, bold=True)
    if like is not None:
        check_givens(len(like.board.numbers) // 2, sheet.givens if like.answer else 0)
        for document in plan_documents([like], path, sheet):
            next(iter(document.drawings))


def files(
    entries: Sequence[Entry], path: Path, sheet: Sheet, deadline: Deadline
) -> Iterator[tuple[Path, bytes, Sequence[int]]]:
    items = [entry.item(sheet.givens, deadline) for entry in entries]
    for name, drawings, shown in plan_documents(items, path, sheet):
        yield name, encoded(in_time(drawings, deadline), name, sheet, None), shown
