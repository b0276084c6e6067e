"""The outline in which new puzzles are to be made."""

import re
from contextlib import suppress

from dominosa.core.errors import InputError
from dominosa.core.files import PathLike, read_text
from dominosa.core.puzzle import Puzzle
from dominosa.formats.reading import read

_OUTLINE = re.compile(r"[#._\s]+")
_SPACED_OUTLINE = re.compile(r"(?:[#._](?:\s+|\Z))+")


def read_shape(path: PathLike) -> Puzzle | list[str]:
    """Rows of `#` and `.`, or else the puzzle whose shape is meant."""
    with suppress(InputError):  # it may be a picture
        if _OUTLINE.fullmatch(text := read_text(path)):
            return outline_rows(text)
    return read(path)


def outline_rows(text: str) -> list[str]:
    is_spaced = _SPACED_OUTLINE.fullmatch(text.strip())
    rows = ("".join(line.split()) if is_spaced else line.rstrip() for line in text.splitlines())
    return [row.replace("\t", " ") for row in rows if row]
