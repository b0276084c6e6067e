"""From what a visitor sent to the values of declared options, and to files of a worker's own."""

from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import Any

from fastapi import UploadFile

from dominosa.actions.archives import plain_name
from dominosa.core.errors import InputError, LimitError, located
from dominosa.core.messages import NamedOption, about
from dominosa.core.options import Option
from dominosa.core.phrases import Phrase
from dominosa.core.tiles import TileSet
from dominosa.grids.generator.shapes import named_shapes
from dominosa.web.safety import MOST, check_most

Files = dict[str, bytes]

SWITCH = {"": True, "1": True, "true": True, "0": False, "false": False}
_READERS: dict[Any, Any] = {
    bool: lambda text: SWITCH[text.lower()],
    int: int,
    str: lambda text: text if text.strip() else "",
    float: lambda text: float(text.replace(",", ".")),
    date: date.fromisoformat,
}


def values_of(declared: Mapping[str, Option], given: Mapping[str, Any]) -> dict[str, Any]:
    """Text is read as its option's type, and held to the app's limits. The rest is passed on."""
    values = dict(given)
    for name, text in given.items():
        if name in declared and isinstance(text, str):
            values[name] = _value(declared[name], text)
    return values


def _value(option: Option, text: str) -> Any:
    read: Any = option.parse or _READERS.get(option.type, str)
    try:
        with located(NamedOption(option.name)):
            value = read(text.lower() if option.choices else text)
    except InputError:
        raise
    except (ValueError, KeyError):
        kind = option.type.__name__ if option.type in _READERS else "str"
        fault = Phrase(f"app.not_{kind}", name=NamedOption(option.name), text=text[:40])
        raise InputError(fault) from None
    if option.name in MOST:
        check_most(option.name, value)
    option.check(value)
    return value


def named_outlines() -> dict[str, dict[int, str]]:
    """Each named shape's outlines, by order, for the form to show as pictures."""
    return {
        name: {size.order: "/".join(size.rows) for size in sizes}
        for name, sizes in named_shapes().items()
    }


def check_tiles(tiles: TileSet, option: str = "tiles") -> None:
    largest = TileSet.full(MOST["order"])
    if tiles.order > largest.order or len(tiles) > len(largest):
        raise LimitError(
            about(option, Phrase("app.most_tiles", most=len(largest), order=largest.order))
        )


async def uploaded(uploads: Iterable[UploadFile]) -> Files:
    return {plain_name(upload.filename or ""): await upload.read() for upload in uploads}


def write_uploads(files: Files) -> None:
    """In a worker, whose folder is its own."""
    for name, data in files.items():
        Path(name).write_bytes(data)
