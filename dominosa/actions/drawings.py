"""Entries as the bytes of PDF, SVG or PNG files."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from dominosa.core.deadline import Deadline, in_time
from dominosa.core.limits import check_givens
from dominosa.grids.givens import item_with_givens
from dominosa.kinds import Entry
from dominosa.render import documents
from dominosa.render.documents import Document, family, likely_names, plan_documents
from dominosa.render.items import Item
from dominosa.render.options import Sheet
from dominosa.render.sheets import style_of
from dominosa.render.style import check_title

__all__ = ["check", "family", "files", "likely_names"]

File = tuple[Path, bytes, Sequence[int]]
"""A name, the content, and the places of the entries that it shows."""


def check(path: Path, sheet: Sheet, like: Item | None = None) -> None:
    """Refuse what can be refused before the items exist. `like` is an item of their size."""
    check_title(sheet.title or "")
    style_of(sheet).label(sheet.title or "", 1, bold=True)
    if like is not None:
        check_givens(len(like.board.numbers) // 2, sheet.givens if like.answer else 0)
        for document in plan_documents([like], path, sheet):
            next(iter(document.drawings))


def files(entries: Sequence[Entry], path: Path, sheet: Sheet, deadline: Deadline) -> Iterator[File]:
    items = [item_with_givens(entry, sheet.givens, deadline) for entry in entries]
    return encoded_files(plan_documents(items, path, sheet), sheet, deadline)


def encoded_files(planned: Iterable[Document], sheet: Sheet, deadline: Deadline) -> Iterator[File]:
    for path, drawings, shown in planned:
        yield path, documents.encoded(in_time(drawings, deadline), path, sheet, None), shown
