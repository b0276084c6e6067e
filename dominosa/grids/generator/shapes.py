"""The shapes that have names."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from dominosa.core.verdicts import Level

# Each block is a line with a name, an order and the hardest level, and then the outline.
_FILE = Path(__file__).with_name("shapes.txt")


class NamedShape(NamedTuple):
    """One size of a shape, which the full set of its `order` covers."""

    name: str
    order: int
    levels: tuple[Level, ...]
    rows: tuple[str, ...]


@cache
def named_shapes() -> dict[str, list[NamedShape]]:
    """The sizes of each shape, the largest first."""
    shapes: dict[str, list[NamedShape]] = {}
    for block in _FILE.read_text("utf-8").split("\n\n"):
        heading, *rows = block.splitlines()
        name, order, hardest = heading.split()
        levels = tuple(level for level in Level if level <= hardest)
        shapes.setdefault(name, []).append(NamedShape(name, int(order), levels, tuple(rows)))
    return shapes


def is_shape_name(text: str) -> bool:
    return text.lower() in named_shapes()
