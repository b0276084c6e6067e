"""File names on a command line, where `-` is standard input."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from dominosa.core.errors import InputError
from dominosa.core.files import read_stream, read_text

STANDARD_INPUT = "-"


def read_argument(argument: str) -> tuple[str, str]:
    """A name for messages, and the text."""
    if argument != STANDARD_INPUT:
        return argument, read_text(argument)
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return "standard input", read_stream(sys.stdin.buffer, "standard input")


def files_among(arguments: Iterable[str]) -> list[Path]:
    """The files that no output may replace. `- < a.txt` reads one too."""
    names = ("/dev/stdin" if argument == STANDARD_INPUT else argument for argument in arguments)
    return list(map(Path, filter(os.path.isfile, names)))
