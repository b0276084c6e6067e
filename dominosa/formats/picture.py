"""Screenshots and photographs. The machinery is imported only when one is read."""

import re
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING

from dominosa.core.errors import InputError, TileSetError, TimeLimitError
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.formats.base import EntryOrError, ReadOptions, Source
from dominosa.kinds import Entry

if TYPE_CHECKING:
    from dominosa.pictures.found_grids import FoundGrid

INSTALL = "pip install 'dominosa[pictures]'"

_SECONDS_TO_SOLVE = 2
_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "WebP": rb"RIFF....WEBP",
    "HEIC": rb"\0...ftyp(?:hei[cxms]|hev[cx]|m[is]f1)",
}
_NOT_READ = {"TIFF": rb"II\*\0|MM\0\*", "BMP": rb"BM....\0\0\0\0", "AVIF": rb"\0...ftypavi[fs]"}


class UnfitGridError(TileSetError):
    """A grid was seen that fits no tile set. `picture` is its best reading, to be corrected."""

    def __init__(self, message: str, picture: "FoundGrid | None" = None) -> None:
        super().__init__(message)
        self.picture = picture


def sniff(source: Source) -> bool:
    return _format_of(source.data) is not None


def read(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    format = _format_of(source.data)
    assert format is not None
    if format in _NOT_READ:
        raise InputError(f"a picture in {format} cannot be read; save it as PNG or JPEG")
    if not find_spec("cv2") or (format == "HEIC" and not find_spec("pi_heif")):
        raise InputError(f"reading a picture needs an extra: {INSTALL}")
    from dominosa.pictures.decoding import decode
    from dominosa.pictures.found_grids import FoundGrids
    from dominosa.pictures.image import search_image
    from dominosa.pictures.judge import Judge

    picture = decode(source.data, format)
    grids = FoundGrids(Judge(is_solvable, stated.tiles), lambda: picture)
    search_image(picture, grids)
    if not (found := entries_of(grids)):
        raise InputError(Phrase("unread.picture"))
    yield from found


def entries_of(grids: Iterable["FoundGrid"]) -> list[EntryOrError]:
    from dominosa.pictures.found_grids import distinct

    return [
        UnfitGridError(found.doubts[0], found)
        if found.tiles is None
        else Entry(
            Puzzle(found.grid, found.tiles, placed=found.placed), doubts=found.doubts, picture=found
        )
        for found in distinct(grids)
    ]


def is_solvable(puzzle: Puzzle) -> bool:
    """A grid whose numbers add up, and which is too large to tell, has the benefit of the doubt."""
    from dominosa.grids.solve import solutions

    try:
        return next(solutions(puzzle, "native", time_limit=_SECONDS_TO_SOLVE), None) is not None
    except TimeLimitError:
        return True


def _format_of(data: bytes) -> str | None:
    signatures = _SIGNATURES | _NOT_READ
    return next((name for name, mark in signatures.items() if re.match(mark, data, re.S)), None)
