"""PDFs. The machinery is imported only when one is read."""

from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec

from dominosa.core.errors import InputError
from dominosa.core.phrases import Phrase
from dominosa.core.words import listing
from dominosa.formats.advice import is_solvable
from dominosa.formats.base import EntryOrError, ReadOptions, Source
from dominosa.formats.picture import INSTALL, entries_of
from dominosa.kinds import Entry

_MOST_NAMED = 8


def sniff(source: Source) -> bool:
    """Viewers allow bytes before the header. A text that only names it has no objects."""
    return b"%PDF-" in source.data[:1024] and b" obj" in source.data


def read(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    from dominosa.pictures.judge import Judge
    from dominosa.pictures.pdf import read_pages

    seen, unseen = read_pages(source.data, Judge(is_solvable, stated.tiles), bool(find_spec("cv2")))
    found = entries_of(seen, stated)
    if unseen:
        pages = f"page{'s' * (len(unseen) > 1)} {listing(map(str, unseen), most=_MOST_NAMED)}"
        advice = f"{pages} may show a grid as a picture, and reading that needs an extra: {INSTALL}"
        if found and isinstance(found[0], Entry):
            found[0] = replace(found[0], doubts=(*found[0].doubts, advice))
        else:
            found.append(InputError(advice))
    yield from found or [InputError(Phrase("unread.pdf"))]
