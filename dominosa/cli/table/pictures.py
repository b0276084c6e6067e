"""Tiles and the table, drawn in characters."""

import os
import shutil
import sys
from collections import deque
from collections.abc import Iterable, Sequence
from typing import TypeVar

import click

from dominosa.cli.console import ascii_only
from dominosa.core.words import plural
from dominosa.games import Action, View

Item = TypeVar("Item")
Halves = tuple[int, int]
"""A tile as it lies: left, then right."""

_COLOURS = ("bright_black", "cyan", "green", "red", "bright_blue", "yellow", "magenta")
_TO_ASCII = str.maketrans("┌┬┐└┴┘─│", "++++++-|")
_TILE_WIDTH = 5
_CLEAR_SCREEN_AND_SCROLLBACK = "\033[H\033[2J\033[3J"


def text_width() -> int:
    return max(20, min(shutil.get_terminal_size().columns, 160) - 1)


def clear_screen() -> None:
    if sys.stdout.isatty():
        click.echo(_CLEAR_SCREEN_AND_SCROLLBACK, nl=False)


def draw_tiles(tiles: Iterable[Halves], gap: str = "", group: int = 1) -> str:
    """Tiles side by side, with a gap after each group, in as many rows as the screen needs."""
    groups = _chunks(list(tiles), group)
    rows = _chunks(groups, text_width() // (_TILE_WIDTH * group + len(gap)))
    picture = "\n".join(
        gap.join("".join(_box(tile)[line] for tile in together) for together in row)
        for row in rows
        for line in range(3)
    )
    return picture.translate(_TO_ASCII) if ascii_only() else picture


def draw_table(view: View, names: Sequence[str]) -> str:
    """The tiles that lie face up."""
    if not view.laid:
        return "The table is empty."
    if view.ends:
        left, right = view.ends
        title = f"The line: its ends are {left} and {right}"
        if view.game == "french":
            title = f"The pile, on its side: {left} at the top, {right} at the bottom"
        return f"{title}\n{draw_tiles(_line(view))}"
    if view.game == "pairs":
        return "\n".join(
            f"{name}: {plural(pairs, 'pair')}\n{draw_tiles(_laid_by(view, seat), ' ', group=2)}"
            for seat, (name, pairs) in enumerate(zip(names, view.tallies, strict=True))
            if pairs
        )
    total = f": the total is {max(view.tallies)}, the target {view.target}" if view.target else ""
    return f"The table{total}\n{draw_tiles(view.laid, ' ')}"


def _line(view: View) -> deque[Halves]:
    line = deque(view.laid[:1])
    for move in [event.move for event in view.history if event.move.action == Action.LAY][1:]:
        low, high = move.tiles[0]
        inner, outer = (low, high) if move.end == low else (high, low)
        if move.end == line[-1][1]:
            line.append((inner, outer))
        else:
            line.appendleft((outer, inner))
    return line


def _laid_by(view: View, seat: int) -> list[Halves]:
    moves = (event.move for event in view.history if event.seat == seat)
    return [tile for move in moves if move.action == Action.LAY for tile in move.tiles]


def _box(tile: Halves) -> tuple[str, str, str]:
    return "┌─┬─┐", f"│{_number(tile[0])}│{_number(tile[1])}│", "└─┴─┘"


def _number(number: int) -> str:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return str(number)
    return click.style(number, fg=_COLOURS[number], bold=True)


def _chunks(items: list[Item], size: int) -> list[list[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
