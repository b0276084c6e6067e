"""The shape for new puzzles, where it may be in a file."""

import os
import re
from collections import Counter
from contextlib import suppress

from dominosa.core.errors import InputError, located
from dominosa.core.files import PathLike, read_text
from dominosa.core.inference import nearest_usual_set
from dominosa.core.puzzle import Puzzle
from dominosa.formats.reading import read
from dominosa.grids.generator.outlines import is_outline
from dominosa.kinds import entry_of


def shape_or_file(shape: str, folder: PathLike = os.curdir) -> str:
    """A word is the name of a shape, unless the folder has such a file: then this is its path."""
    path = os.path.join(folder, shape)  # noqa: PTH118 (a Path would drop the "./")
    return path if shape.isalpha() and os.path.isfile(path) else shape  # noqa: PTH113 (never raises)


def read_shape(path: PathLike) -> Puzzle | str:
    """The outline in a file, or else the puzzle whose shape is meant."""
    with suppress(InputError):  # it may be a picture
        text = read_text(path)
        if is_outline(text) and not _is_puzzle_with_holes(text):
            return text
    entry = entry_of(read(path))
    with located(path):
        return entry.puzzle


def _is_puzzle_with_holes(text: str) -> bool:
    """A puzzle may have `#` for its holes. Then its numbers are most of it, and a whole set."""
    is_spaced = " " in text.strip()
    numbers = Counter(map(int, re.findall("[0-9]{1,3}" if is_spaced else "[0-9]", text)))
    fit = nearest_usual_set(numbers) if numbers.total() > text.count("#") else None
    return fit is not None and fit.mistakes == 0
