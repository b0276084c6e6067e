"""Finding a file for a match's record, at the cost of no other file."""

import tempfile
from itertools import count
from pathlib import Path

from dominosa.cli.console import warn
from dominosa.core.errors import InputError
from dominosa.games import Match, write_match
from dominosa.games.records import OccupiedError


def save_under_new_name(match: Match, folder: Path) -> Path:
    for number in count(1):
        path = folder / f"{match.game}-{number}.json"
        if not path.exists():
            try:
                write_match(match, path)
                break
            except OccupiedError:
                continue
    return path


def save_again(match: Match, path: Path) -> Path:
    """Update the record. If its file has changed or cannot be written, start another."""
    try:
        write_match(match, path)
    except InputError as error:
        try:
            path = save_under_new_name(match, path.parent)
        except InputError:
            path = save_under_new_name(match, Path(tempfile.gettempdir()))
        warn(f"{error}; saving to {path} instead")
    return path
