"""Pages on which puzzles are played: one HTML file, or a `site` that grows from run to run.

Python writes in all that takes thought: the answers, and every step of the explanation. The
scripts choose among them, and fit a step to the position on the board.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.limits import check_givens
from dominosa.core.messages import NamedOption
from dominosa.core.options import changed_options
from dominosa.core.phrases import Phrase
from dominosa.kinds import Entry
from dominosa.page.data import iso_day, page_data
from dominosa.page.document import FOLDER, encoded, playable_document, still
from dominosa.page.hints import hint_data
from dominosa.render.items import Item
from dominosa.render.options import Sheet

__all__ = ["FOLDER", "PAGE_OPTIONS", "hint_data", "page_data", "to_html"]

PAGE_OPTIONS = {
    *("title", "rules", "checklist", "answers", "givens", "pips", "lang"),
    *("first_number", "start_date", "every", "days", "no_level", "until", "split", "practice"),
}
"""The options of a `Sheet` that have an effect on a page."""


def to_html(entries: Sequence[Entry], sheet: Sheet, deadline: Deadline | None = None) -> str:
    """The page of some examined entries."""
    data = page_data(entries, sheet, deadline)
    page = playable_document(data, "".join(map(still, data["puzzles"])))
    return encoded(page).decode()


# The rest is what `actions.publish` asks of a medium.


def check(path: Path, sheet: Sheet, like: Item | None = None) -> None:
    for name in changed_options(sheet):
        if name not in PAGE_OPTIONS:
            raise InputError(Phrase("html.no_effect", option=NamedOption(name)))
    if sheet.answers not in (None, "end", "none"):
        raise InputError(Phrase("html.own_answers", none=NamedOption("answers", "none")))
    if sheet.until and not sheet.is_site and not _released(sheet, 1):
        raise InputError(Phrase("html.before_first_day", until=NamedOption("until")))
    if like is not None and like.answer:
        check_givens(len(like.board.numbers) // 2, sheet.givens)


def likely_names(path: Path, sheet: Sheet, count: int) -> list[Path]:
    return [path]


def family(path: Path) -> re.Pattern[str]:
    return re.compile(re.escape(path.name))


def files(
    entries: Sequence[Entry], path: Path, sheet: Sheet, deadline: Deadline
) -> Iterator[tuple[Path, bytes, Sequence[int]]]:
    """A site is given whole, as for an empty folder. `actions.site` continues one."""
    if sheet.is_site:
        from dominosa.page.site.changes import new_site

        for name, content in new_site(entries, path, sheet, deadline).items():
            yield name, content, ()
        return
    places = _released(sheet, len(entries))
    yield path, to_html(entries[: len(places)], sheet, deadline).encode(), places


def _released(sheet: Sheet, count: int) -> list[int]:
    last = str(sheet.until or date.max)[:10]
    return [index for index in range(count) if iso_day(sheet, index) <= last]
