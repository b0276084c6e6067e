"""File names on a command line, where `-` is standard input."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from dominosa.core.decoding import decode
from dominosa.core.errors import InputError, located
from dominosa.core.files import read_bytes, read_stream, trying_to

STANDARD_INPUT = "-"


def argument_bytes(argument: str) -> tuple[str, bytes]:
    """A name for messages, and the content."""
    if argument != STANDARD_INPUT:
        return argument, read_bytes(argument)
    if sys.stdin is None:
        raise InputError("standard input is closed")
    with trying_to("read", name := "standard input"):
        return name, read_stream(sys.stdin.buffer, name)


def read_argument(argument: str) -> tuple[str, str]:
    """The same, as text."""
    name, data = argument_bytes(argument)
    with located(name):
        return name, decode(data)


def files_among(arguments: Iterable[str]) -> list[Path]:
    """The files that no output may replace. `- < a.txt` reads one too."""
    names = ("/dev/stdin" if argument == STANDARD_INPUT else argument for argument in arguments)
    return list(map(Path, filter(os.path.isfile, names)))
