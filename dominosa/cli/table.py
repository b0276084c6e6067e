"""A match in the terminal: tiles drawn in characters, and the prompts."""

import os
import sys
import textwrap
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import click

from dominosa.cli.console import ascii_only, say, say_table, terminal_width, warn
from dominosa.core.progress import Listener
from dominosa.core.words import plural
from dominosa.games import Action, Deal, IllegalMoveError, Match, Move, narration
from dominosa.games.narration import Halves
from dominosa.games.records import write_again
from dominosa.games.referee import Referee

Item = TypeVar("Item")

pips_option = click.option("--pips", is_flag=True, help="Draw tiles with pips, not digits.")

_COLOURS = ("bright_black", "cyan", "green", "red", "bright_blue", "yellow", "magenta")
_TO_ASCII = str.maketrans("┌┬┐└┴┘─│●", "++++++-|o")
_WIDEST_LIST = 79
_CLEAR_SCREEN_AND_SCROLLBACK = "\033[H\033[2J\033[3J"
_HOW_TO_MOVE = (
    "Type a move's number, or the move itself: 3-5, or 3-5 on 5 to choose an end. "
    "Enter alone makes the move when there is only one. Other words:"
)
_WORDS = {
    "hint": "suggest a move, and say why",
    "undo": "take back your last choice",
    "table": "show the table again",
    "pips": "switch between digits and pips",
    "rules": "show the rules",
    "quit": "save and leave",
}


class _LeftTableError(Exception):
    """Someone typed `quit`, or the input ended."""


class _TakenBackError(Exception):
    """The deal has gone back to an earlier state, so the prompt no longer applies."""


class TerminalSession:
    """People at one keyboard. The record at `path` is kept up to date."""

    def __init__(self, match: Match, path: Path, pips: bool) -> None:
        self.path = path
        self._match = match
        self._referee = Referee(match)
        self._pips = pips
        self._is_shared = len(self._referee.people) > 1
        self._hand_on_screen: int | None = None
        self._moves_seen: dict[int, int] = {}  # by each person, when they last had the keyboard

    def play(self) -> None:
        """Play on from where the match stands, until it ends or someone leaves."""
        tell(narration.terms(self._match))
        if self._referee.people:
            tell("Type help at any prompt.")
        try:
            with suppress(_LeftTableError):
                while not self._match.over:
                    self._play_deal()
                tell("", narration.match_result(self._match))
        finally:
            self._save()
            self._hide_hand()

    def _play_deal(self) -> None:
        self._match.current_deal()
        say(f"\n== Deal {len(self._match.deals)} ==")
        self._moves_seen.clear()
        self._tell_moves(start=0)
        while True:
            with suppress(_TakenBackError):
                return self._finish(self._referee.deal)

    def _finish(self, deal: Deal) -> None:
        while deal.outcome is None:
            if not self._referee.advance():
                self._take_turn(deal.turn)
            self._tell_moves(start=len(deal.history) - 1)
        say()
        show_deal(self._match, deal, self._pips)
        self._hand_on_screen = None
        if self._referee.people and not self._match.over:
            self._ask("Press Enter for the next deal: ")

    def _take_turn(self, seat: int) -> None:
        if self._is_shared and seat != self._hand_on_screen:
            self._hand_over(seat)
        self._show(seat)
        while True:
            answer = self._ask(f"{self._referee.names[seat]}> ", lambda: self._show(seat))
            if answer in ("hint", "suggest"):
                move, reason = self._referee.hint(seat)
                tell(f"Suggestion: {move}. {reason}")
                continue
            try:
                self._referee.play(seat, _chosen(answer, self._menu(seat)))
                break
            except IllegalMoveError as error:
                tell(str(error))
        self._moves_seen[seat] = len(self._referee.deal.history)

    def _tell_moves(self, start: int) -> None:
        people = self._referee.people
        tell(*self._referee.story(people[0] if len(people) == 1 else None, start))

    def _hand_over(self, seat: int) -> None:
        if self._hand_on_screen is not None:
            self._hide_hand()
            self._tell_moves(start=self._moves_seen.get(seat, 0))
        say()
        self._ask(f"Pass the keyboard to {self._referee.names[seat]}, then press Enter: ")
        self._hand_on_screen = seat

    def _hide_hand(self) -> None:
        if self._hand_on_screen is not None and sys.stdout.isatty():
            click.echo(_CLEAR_SCREEN_AND_SCROLLBACK, nl=False)
        self._hand_on_screen = None

    def _menu(self, seat: int) -> list[Move]:
        return sorted(self._referee.view(seat).moves)

    def _show(self, seat: int) -> None:
        say()
        show_deal(self._match, self._referee.deal, self._pips)
        say("\nYour hand")
        _show_tiles(self._referee.view(seat).hand, self._pips)
        _show_menu(self._menu(seat))

    def _ask(self, prompt: str, show: Callable[[], None] = lambda: None) -> str:
        """An answer other than the words that work at every prompt."""
        self._save()  # the terminal may be closed while it waits
        while True:
            answer = _read_line(f"{_wrapped(prompt)} ").strip().lower()
            if answer in ("quit", "q", "exit"):
                raise _LeftTableError
            if answer in ("help", "h", "?"):
                tell(_HOW_TO_MOVE)
                for word, meaning in _WORDS.items():
                    say(_wrapped(meaning, bullet=f"  {word:<7}"))
            elif answer == "rules":
                show_rules(self._match)
            elif answer in ("undo", "u"):
                self._undo()
            elif answer in ("table", "pips"):
                self._pips ^= answer == "pips"
                show()
            else:
                return answer

    def _undo(self) -> None:
        try:
            tell(self._referee.undo(self._referee.people[0]))
        except IllegalMoveError as error:
            tell(str(error))
        else:
            raise _TakenBackError

    def _save(self) -> None:
        self.path = write_again(self._match, self.path, Listener(warn))


def _read_line(prompt: str) -> str:
    say(prompt, end="")
    line = sys.stdin.buffer.readline().decode(errors="replace")
    if not (line and sys.stdin.isatty()):
        say(line.strip())  # a terminal would have shown it
    if not line:
        raise _LeftTableError
    return line


def _chosen(answer: str, menu: list[Move]) -> Move | str:
    if not answer and len(menu) == 1:
        return menu[0]
    if answer and not answer.isdigit():
        return answer
    numbered = {str(number): move for number, move in enumerate(menu, 1)}
    if answer not in numbered:
        raise IllegalMoveError(
            f"choose from the {plural(len(menu), 'move')} by number, or type a tile like 3-5"
        )
    return numbered[answer]


def tell(*lines: str) -> None:
    for line in lines:
        say(_wrapped(line))


def show_rules(match: Match) -> None:
    for heading, sentences in narration.rule_book(match.rules).items():
        tell(heading)
        for sentence in sentences:
            say(_wrapped(sentence, bullet="- "))


def show_deal(match: Match, deal: Deal, pips: bool) -> None:
    """The table as everyone sees it, and how the deal stands or ended."""
    for caption, tiles, touching in narration.face_up(match, deal):
        tell(caption)
        _show_tiles(tiles, pips, touching)
    if deal.outcome:
        tell(*narration.deal_result(match, deal), "")
    columns = narration.standing(match, deal)
    rows = zip(narration.seat_names(match.players), *columns.values(), strict=True)
    say_table([["", *columns], *([*map(str, row)] for row in rows)], range(1, len(columns) + 1))
    if not deal.outcome:
        say(f"Face down: {plural(len(deal.stock), 'tile')}")


def _show_menu(menu: list[Move]) -> None:
    if len(menu) == 1:
        verb = "lay " if menu[0].action == Action.LAY else ""
        tell(f"Press Enter to {verb}{menu[0]}.")
        return
    entries = [f"{number:>2}) {move}" for number, move in enumerate(menu, 1)]
    width = max(map(len, entries)) + 2
    for row in _chunks(entries, max(1, _text_width() // width)):
        say("".join(entry.ljust(width) for entry in row).rstrip())


def _show_tiles(tiles: Iterable[Halves], pips: bool, touching: int | None = 1) -> None:
    """Tiles side by side, in as many rows as the screen needs."""
    group, gap = (touching, " ") if touching else (1, "")
    boxes = [_box(tile, pips) for tile in tiles]
    shape = _box((0, 0), pips)
    across = max(1, (_text_width() + len(gap)) // (len(shape[0]) * group + len(gap)))
    for row in _chunks(_chunks(boxes, group), across):
        for line in range(len(shape)):
            text = gap.join("".join(box[line] for box in together) for together in row)
            say(text.translate(_TO_ASCII) if ascii_only() else text)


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


def _text_width() -> int:
    return max(20, min(terminal_width() or 80, 160) - 1)


def _wrapped(text: str, bullet: str = "") -> str:
    """Broken between words, where a terminal would break it anywhere. `3-5` is one word."""
    width = _text_width() if bullet or terminal_width() else sys.maxsize
    return textwrap.fill(
        text,
        min(width, _WIDEST_LIST) if bullet else width,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_long_words=False,
        break_on_hyphens=False,
    )
