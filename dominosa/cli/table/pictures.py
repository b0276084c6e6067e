"""Tiles and the table, drawn in characters."""

import os
import sys
import textwrap
from collections import deque
from collections.abc import Iterable, Sequence
from typing import TypeVar

import click

from dominosa.cli.console import ascii_only, terminal_width
from dominosa.core.words import plural
from dominosa.games import Action, View

Item = TypeVar("Item")
Halves = tuple[int, int]
"""A tile as it lies: left, then right."""

_COLOURS = ("bright_black", "cyan", "green", "red", "bright_blue", "yellow", "magenta")
_TO_ASCII = str.maketrans("┌┬┐└┴┘─│●", "++++++-|o")
_WIDEST_LIST = 79
_CLEAR_SCREEN_AND_SCROLLBACK = "\033[H\033[2J\033[3J"


def text_width() -> int:
    return max(20, min(terminal_width() or 80, 160) - 1)


def wrapped(text: str, bullet: str = "") -> str:
    """Broken between words, where a terminal would break it anywhere. `3-5` is one word."""
    width = text_width() if bullet or terminal_width() else sys.maxsize
    return textwrap.fill(
        text,
        min(width, _WIDEST_LIST) if bullet else width,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_long_words=False,
        break_on_hyphens=False,
    )


def clear_screen() -> None:
    if sys.stdout.isatty():
        click.echo(_CLEAR_SCREEN_AND_SCROLLBACK, nl=False)


def draw_tiles(tiles: Iterable[Halves], pips: bool, gap: str = "", group: int = 1) -> str:
    """Tiles side by side, with a gap after each group, in as many rows as the screen needs."""
    boxes = [_box(tile, pips) for tile in tiles]
    shape = _box((0, 0), pips)
    across = max(1, (text_width() + len(gap)) // (len(shape[0]) * group + len(gap)))
    picture = "\n".join(
        gap.join("".join(box[line] for box in together) for together in row)
        for row in _chunks(_chunks(boxes, group), across)
        for line in range(len(shape))
    )
    return picture.translate(_TO_ASCII) if ascii_only() else picture


def draw_table(view: View, names: Sequence[str], pips: bool) -> str:
    """The tiles that lie face up."""
    if not view.laid:
        return "The table is empty."
    if view.ends:
        left, right = view.ends
        title = f"The line: its ends are {left} and {right}"
        if view.game == "french":
            title = f"The pile, on its side: {left} at the top, {right} at the bottom"
        return f"{wrapped(title)}\n{draw_tiles(_line(view), pips)}"
    if view.game == "pairs":
        return "\n".join(
            f"{name}: {plural(pairs, 'pair')}\n{draw_tiles(_laid_by(view, seat), pips, ' ', 2)}"
            for seat, (name, pairs) in enumerate(zip(names, view.tallies, strict=True))
            if pairs
        )
    total = f": the total is {max(view.tallies)}, the target {view.target}" if view.target else ""
    return f"{wrapped(f'The table{total}')}\n{draw_tiles(view.laid, pips, ' ')}"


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


def _box(tile: Halves, pips: bool) -> list[str]:
    left, right = (_half(number, pips) for number in tile)
    edge = "─" * len(click.unstyle(left[0]))
    faces = (f"│{one}│{other}│" for one, other in zip(left, right, strict=True))
    return [f"┌{edge}┬{edge}┐", *faces, f"└{edge}┴{edge}┘"]


def _half(number: int, pips: bool) -> list[str]:
    rows = _pip_rows(number) if pips else [str(number)]
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return rows
    return [click.style(row, fg=_COLOURS[number], bold=True) for row in rows]


def _pip_rows(number: int) -> list[str]:
    """The pips as they are printed, on three rows of three places."""
    from dominosa.render.dominoes import pips_of

    places = {(int(3 * y), int(3 * x)) for x, y, _ in pips_of(number)}
    return [" ".join("●" if (y, x) in places else " " for x in range(3)) for y in range(3)]


def _chunks(items: list[Item], size: int) -> list[list[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
