"""Screenshots and photographs. The machinery is imported only when one is read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from dominosa.core.errors import InputError, LimitError, TileSetError
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.formats.advice import is_solvable, with_advice
from dominosa.formats.base import EntryOrError, ReadOptions, Source
from dominosa.kinds import Entry

if TYPE_CHECKING:
    from dominosa.pictures.found_grids import FoundGrid

INSTALL = "pip install 'dominosa[pictures]'"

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
        raise InputError(Phrase("picture.other_format", format=format))
    if not find_spec("cv2") or (format == "HEIC" and not find_spec("pi_heif")):
        raise InputError(f"reading a picture needs an extra: {INSTALL}")
    with enough_memory():
        grids = _grids_in(source.data, format, stated)
    if not grids:
        raise InputError(Phrase("unread.picture"))
    for found in grids:
        yield entry_of_picture(found, stated)


@contextmanager
def enough_memory() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise LimitError(Phrase("picture.memory")) from None


def _grids_in(data: bytes, format: str, stated: ReadOptions) -> list["FoundGrid"]:
    from dominosa.pictures.decoding import decode
    from dominosa.pictures.found_grids import FoundGrids, distinct
    from dominosa.pictures.image import search_image
    from dominosa.pictures.judge import Judge

    picture = decode(data, format)
    grids = FoundGrids(Judge(is_solvable, stated.tiles), lambda: picture)
    search_image(picture, grids)
    return distinct(grids)


def entry_of_picture(found: "FoundGrid", stated: ReadOptions) -> EntryOrError:
    if found.tiles is None:
        error = with_advice(TileSetError(found.doubts[0]), found.grid, stated.tiles)
        return UnfitGridError(error.message, found)
    puzzle = Puzzle(found.grid, found.tiles, placed=found.placed)
    return Entry(puzzle, doubts=found.doubts, picture=found)


def _format_of(data: bytes) -> str | None:
    signatures = _SIGNATURES | _NOT_READ
    return next((name for name, mark in signatures.items() if re.match(mark, data, re.S)), None)
