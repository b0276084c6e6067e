"""PDFs. The machinery is imported only when one is read."""

from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING

from dominosa.core.cells import Grid
from dominosa.core.errors import InputError
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.core.words import listing
from dominosa.formats.advice import is_solvable
from dominosa.formats.base import EntryOrError, ReadOptions, Source
from dominosa.formats.picture import INSTALL, enough_memory, entry_of_picture
from dominosa.kinds import Entry

if TYPE_CHECKING:
    from dominosa.pictures.found_grids import FoundGrid

_MOST_NAMED = 8


def sniff(source: Source) -> bool:
    """Viewers allow bytes before the header. A text that only names it has no objects."""
    return b"%PDF-" in source.data[:1024] and b" obj" in source.data


def read(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    from dominosa.pictures.judge import Judge
    from dominosa.pictures.pdf import read_pages

    judge = Judge(is_solvable, stated.tiles)
    with enough_memory():
        seen, unseen = read_pages(source.data, judge, sees_pixels=bool(find_spec("cv2")))
    found = list(_distinct_entries(seen, stated))
    if unseen:
        noun = "page" if len(unseen) == 1 else "pages"
        pages = f"{noun} {listing(map(str, unseen), most=_MOST_NAMED)}"
        advice = f"{pages} may show a grid as a picture, and reading that needs an extra: {INSTALL}"
        if found and isinstance(found[0], Entry):
            found[0] = replace(found[0], doubts=(*found[0].doubts, advice))
        else:
            found.append(InputError(advice))
    yield from found or [InputError(Phrase("unread.pdf"))]


def _distinct_entries(seen: list["FoundGrid | str"], stated: ReadOptions) -> Iterator[EntryOrError]:
    """Each puzzle once, in the place where it first comes."""
    from dominosa.formats import jsonl
    from dominosa.pictures.found_grids import distinct

    records = {one: list(jsonl.scan(one, stated)) for one in seen if isinstance(one, str)}
    views = {view.grid: view for view in distinct(one for one in seen if not isinstance(one, str))}
    for grid in _grids_among([found for entries in records.values() for found in entries]):
        views.pop(grid, None)
    for one in seen:
        if isinstance(one, str):
            yield from records.pop(one, [])
        elif one.grid in views:
            yield entry_of_picture(views.pop(one.grid), stated)


def _grids_among(found: list[EntryOrError]) -> list[Grid]:
    subjects = [entry.subject for entry in found if isinstance(entry, Entry)]
    return [subject.grid for subject in subjects if isinstance(subject, Puzzle)]
