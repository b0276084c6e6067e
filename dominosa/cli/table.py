"""A match in the terminal: tiles drawn in characters, and the prompts."""

import os
import sys
import textwrap
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import TypeVar

import click

from dominosa.cli.console import ascii_only, say, say_table, terminal_width, warn
from dominosa.core.phrases import Language, Phrase
from dominosa.core.progress import Listener
from dominosa.games import Action, Deal, IllegalMoveError, Match, Move
from dominosa.games.moves import worded
from dominosa.games.narration import Narrator, rule_book
from dominosa.games.records import write_again
from dominosa.games.referee import Referee
from dominosa.games.rules.base import Halves

Item = TypeVar("Item")

pips_option = click.option("--pips", is_flag=True, help="Draw tiles with pips, not digits.")

_COLOURS = ("bright_black", "cyan", "green", "red", "bright_blue", "yellow", "magenta")
_TO_ASCII = str.maketrans("┌┬┐└┴┘─│●", "++++++-|o")
_WIDEST_LIST = 79
_SECONDS_TO_HAND_OVER = 0.4
_CLEAR_SCREEN_AND_SCROLLBACK = "\033[H\033[2J\033[3J"
_WORDS = ("hint", "undo", "table", "pips", "rules", "quit")


class _LeftTableError(Exception):
    """Someone typed `quit`, or the input ended."""


class _TakenBackError(Exception):
    """The deal has gone back to an earlier state, so the prompt no longer applies."""


@dataclass
class Screen:
    """Shows a match, in a language, with its tiles in digits or pips."""

    match: Match
    language: Language
    pips: bool

    def tell(self, *lines: str, bullet: str = "") -> None:
        for line in lines:
            say(_wrapped(self.language.tell(line), bullet))

    def show_rules(self, with_rulings: bool = True) -> None:
        for heading, sentences in rule_book(self.match.rules)[: 1 + with_rulings]:
            self.tell(heading)
            self.tell(*sentences, bullet="- ")

    def show_deal(self, deal: Deal) -> None:
        """The table as everyone sees it, and how the deal stands or ended."""
        narrator = Narrator(self.match)
        for caption, tiles, touching in narrator.face_up(deal):
            self.tell(caption)
            _show_tiles(tiles, self.pips, touching)
        if deal.outcome:
            self.tell(*narrator.deal_result(deal), "")
        columns = narrator.standing(deal)
        rows = [("", *columns), *zip(narrator.names, *columns.values(), strict=True)]
        say_table([[*map(self.language.tell, row)] for row in rows], range(1, len(columns) + 1))
        if not deal.outcome:
            self.tell(Phrase("match.stock", tiles=Phrase("match.tiles", count=len(deal.stock))))

    def show_menu(self, menu: list[Move]) -> None:
        if len(menu) == 1:
            key = "prompt.lay" if menu[0].action == Action.LAY else "prompt.move"
            self.tell(Phrase(key, move=worded(menu[0])))
            return
        said = map(self.language.tell, map(worded, menu))
        entries = [f"{number:>2}) {move}" for number, move in enumerate(said, 1)]
        width = max(map(len, entries)) + 2
        for row in _chunks(entries, max(1, _text_width() // width)):
            say("".join(entry.ljust(width) for entry in row).rstrip())


class TerminalSession:
    """People at one keyboard. The record at `path` is kept up to date."""

    def __init__(self, screen: Screen, path: Path) -> None:
        self.path = path
        self._screen = screen
        self._match = screen.match
        self._referee = Referee(screen.match)
        self._narrator = self._referee.narrator
        self._is_shared = len(self._referee.people) > 1
        self._hand_on_screen: int | None = None
        self._moves_seen: dict[int, int] = {}  # by each person, when they last had the keyboard

    def play(self) -> None:
        """Play on from where the match stands, until it ends or someone leaves."""
        self._screen.tell(self._narrator.terms())
        if self._referee.people:
            if not self._match.deals[0].history:
                say()
                self._screen.show_rules(with_rulings=False)
            self._screen.tell("", Phrase("prompt.welcome"))
        try:
            with suppress(_LeftTableError):
                while not self._match.over:
                    self._play_deal()
                self._screen.tell("", self._narrator.match_result())
        finally:
            self._save()
            self._hide_hand()

    def _play_deal(self) -> None:
        self._match.current_deal()
        self._screen.tell("", Phrase("prompt.deal", number=len(self._match.deals)))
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
        self._screen.show_deal(deal)
        self._hand_on_screen = None
        if self._referee.people and not self._match.over:
            self._ask(Phrase("prompt.next_deal"))

    def _take_turn(self, seat: int) -> None:
        if self._is_shared and seat != self._hand_on_screen:
            self._hand_over(seat)
        self._show(seat)
        while True:
            prompt = Phrase("prompt.turn", name=self._narrator.names[seat])
            answer = self._ask(prompt, lambda: self._show(seat))
            if answer in ("hint", "suggest"):
                move, reasons = self._referee.hint(seat)
                sentences = Phrase("match.suggestion", move=worded(move)), *reasons
                self._screen.tell(" ".join(map(self._screen.language.tell, sentences)))
                continue
            try:
                self._referee.play(seat, _chosen(answer, self._menu(seat), self._screen.language))
                break
            except IllegalMoveError as error:
                self._screen.tell(error.message)
        self._moves_seen[seat] = len(self._referee.deal.history)

    def _tell_moves(self, start: int) -> None:
        people = self._referee.people
        self._screen.tell(*self._referee.story(people[0] if len(people) == 1 else None, start))

    def _hand_over(self, seat: int) -> None:
        if self._hand_on_screen is not None:
            self._hide_hand()
            self._tell_moves(start=self._moves_seen.get(seat, 0))
        say()
        prompt = Phrase("prompt.hand_over", name=self._narrator.names[seat])
        asked = monotonic()
        self._ask(prompt)
        # The Enter that made the last move, pressed twice, must not show the next hand.
        while sys.stdin.isatty() and monotonic() - asked < _SECONDS_TO_HAND_OVER:
            self._ask(prompt)
        self._hand_on_screen = seat

    def _hide_hand(self) -> None:
        if self._hand_on_screen is not None and sys.stdout.isatty():
            click.echo(_CLEAR_SCREEN_AND_SCROLLBACK, nl=False)
        self._hand_on_screen = None

    def _menu(self, seat: int) -> list[Move]:
        return sorted(self._referee.view(seat).moves)

    def _show(self, seat: int) -> None:
        say()
        self._screen.show_deal(self._referee.deal)
        self._screen.tell("", Phrase("match.your_hand"))
        _show_tiles(self._referee.view(seat).hand, self._screen.pips)
        self._screen.show_menu(self._menu(seat))

    def _ask(self, prompt: str, show: Callable[[], None] = lambda: None) -> str:
        """An answer other than the words that work at every prompt."""
        self._save()  # the terminal may be closed while it waits
        prompt = self._screen.language.tell(prompt)
        while True:
            answer = _read_line(f"{_wrapped(prompt)} ").strip().lower()
            if answer in ("quit", "q", "exit"):
                raise _LeftTableError
            if answer in ("help", "h", "?"):
                self._screen.tell(Phrase("prompt.help"))
                for word in _WORDS:
                    self._screen.tell(Phrase(f"prompt.{word}"), bullet=f"  {word:<7}")
            elif answer == "rules":
                self._screen.show_rules()
            elif answer in ("undo", "u"):
                self._undo()
            elif answer in ("table", "pips"):
                self._screen.pips ^= answer == "pips"
                show()
            else:
                return answer

    def _undo(self) -> None:
        try:
            self._screen.tell(self._referee.undo(self._referee.people[0]))
        except IllegalMoveError as error:
            self._screen.tell(error.message)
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


def _chosen(answer: str, menu: list[Move], language: Language) -> Move | str:
    """A move may be typed by its number, as the menu words it, or in English."""
    if not answer and len(menu) == 1:
        return menu[0]
    for number, move in enumerate(menu, 1):
        if answer in (str(number), language.tell(worded(move)).lower()):
            return move
    if not answer or answer.isdigit():
        raise IllegalMoveError(Phrase("prompt.choose", count=len(menu)))
    return answer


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
