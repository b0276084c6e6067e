"""People at the keyboard, playing a match with each other and with computer players."""

import random
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from dominosa.cli.console import say
from dominosa.cli.table import narration
from dominosa.cli.table.narration import tell
from dominosa.cli.table.pictures import clear_screen, draw_table, draw_tiles, text_width, wrapped
from dominosa.cli.table.saving import save_again
from dominosa.core.words import listing, plural
from dominosa.games import Action, Deal, IllegalMoveError, Match, Move, View
from dominosa.games.advice import advice
from dominosa.games.deal import masked
from dominosa.games.players import STRATEGIES, player_using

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


class LeftTableError(Exception):
    """Someone typed `quit`, or the input ended."""


class _TakenBackError(Exception):
    """The deal in hand has been replaced by an earlier state of it."""


class Sitting:
    """Plays a match on from where it stands, and keeps its record at `path` up to date."""

    def __init__(self, match: Match, path: Path, pips: bool = False) -> None:
        self.match = match
        self.path = path
        self._pips = pips
        self._names = narration.seat_names(match.players)
        self._people = [seat for seat, name in enumerate(match.players) if name not in STRATEGIES]
        self._hand_on_screen: int | None = None
        self._moves_seen: dict[int, int] = {}  # by each person, when they last had the keyboard

    def play(self) -> None:
        narration.tell_terms(self.match)
        if self._people:
            tell("Type help at any prompt.")
        while not self.match.over:
            deal = self.match.current_deal()
            say(f"\n== Deal {len(self.match.deals)} ==")
            self._moves_seen.clear()
            self._tell(deal, start=0)
            while True:
                with suppress(_TakenBackError):
                    self._finish(self.match.deals[-1])
                    break
        narration.tell_winners(self.match)

    def save(self) -> None:
        self.path = save_again(self.match, self.path)

    def hide_hand(self) -> None:
        if self._hand_on_screen is not None:
            clear_screen()
        self._hand_on_screen = None

    def _finish(self, deal: Deal) -> None:
        while deal.outcome is None:
            self._take_turn(deal)
        say()
        narration.tell_outcome(self.match, deal, deal.outcome, self.match.totals, self._pips)
        self._hand_on_screen = None
        if self._people and not self.match.over:
            self._ask("Press Enter for the next deal: ")

    def _take_turn(self, deal: Deal) -> None:
        view = deal.view()
        if view.seat not in self._people:
            deal.play(player_using(self.match.players[view.seat], self._rng(view))(view))
        elif not view.moves[0].tiles:  # a draw or a pass is never a choice
            self._excuse(view)
            deal.play(view.moves[0])
        else:
            if len(self._people) > 1 and view.seat != self._hand_on_screen:
                self._hand_over(deal)
            self._ask_for_move(deal)
            self._moves_seen[view.seat] = len(deal.history)
        self._tell(deal, start=len(deal.history) - 1)

    def _rng(self, view: View) -> random.Random:
        """A seed for each move, so that neither hints nor a break change what follows."""
        return random.Random(f"{self.match.seed} {len(self.match.deals)} {len(view.history)}")

    def _excuse(self, view: View) -> None:
        has_just_drawn = view.history[-1].seat == view.seat and view.history[-1].draw_count
        if view.ends and not has_just_drawn:
            ends = listing(map(str, dict.fromkeys(view.ends)), "or")
            tell(f"{self._names[view.seat]} had no tile to lay on {ends}")

    def _tell(self, deal: Deal, start: int) -> None:
        if not self._people:
            history = deal.history
        elif len(self._people) == 1:
            history = deal.view(self._people[0]).history
        else:
            history = tuple(map(masked, deal.history))
        for line in narration.moves_in_words(self.match, history, start):
            tell(line)

    def _hand_over(self, deal: Deal) -> None:
        if self._hand_on_screen is not None:
            self.hide_hand()
            self._tell(deal, start=self._moves_seen.get(deal.turn, 0))
        say()
        self._ask(f"Pass the keyboard to {self._names[deal.turn]}, then press Enter: ")
        self._hand_on_screen = deal.turn

    def _ask_for_move(self, deal: Deal) -> None:
        view = deal.view()
        menu = sorted(view.moves)
        self._show(view, menu)
        while True:
            answer = self._ask(f"{self._names[view.seat]}> ", lambda: self._show(view, menu))
            if answer in ("hint", "suggest"):
                move, reason = advice(self.match.rules, view, self._rng(view))
                tell(f"Suggestion: {move}. {reason}")
                continue
            try:
                deal.play(_chosen(answer, menu))
                return
            except IllegalMoveError as error:
                tell(str(error))

    def _show(self, view: View, menu: list[Move]) -> None:
        say(f"\n{draw_table(view, self._names, self._pips)}")
        narration.tell_standing(self.match, view)
        say(f"\nYour hand\n{draw_tiles(view.hand, self._pips, ' ')}")
        if len(menu) == 1:
            verb = "lay " if menu[0].action == Action.LAY else ""
            tell(f"Press Enter to {verb}{menu[0]}.")
            return
        entries = [f"{number:>2}) {move}" for number, move in enumerate(menu, 1)]
        width = max(map(len, entries)) + 2
        columns = max(1, text_width() // width)
        for start in range(0, len(entries), columns):
            say("".join(entry.ljust(width) for entry in entries[start : start + columns]).rstrip())

    def _ask(self, prompt: str, show: Callable[[], None] = lambda: None) -> str:
        """An answer other than the words that work at every prompt."""
        self.save()  # the terminal may be closed while it waits
        while True:
            answer = _read_line(f"{wrapped(prompt)} ").strip().lower()
            if answer in ("quit", "q", "exit"):
                raise LeftTableError
            if answer in ("help", "h", "?"):
                tell(_HOW_TO_MOVE)
                for word, meaning in _WORDS.items():
                    say(wrapped(meaning, bullet=f"  {word:<7}"))
            elif answer == "rules":
                narration.tell_rules(self.match.rules)
            elif answer in ("undo", "u"):
                self._undo()
            elif answer in ("table", "pips"):
                self._pips ^= answer == "pips"
                show()
            else:
                return answer

    def _undo(self) -> None:
        if len(self._people) > 1:
            tell("A move can be taken back only against computer players.")
        elif events := self.match.undo(self._people[0]):
            tell(f"Taken back: {events[0].move}{', and all since' * (len(events) > 1)}.")
            raise _TakenBackError
        else:
            tell("You have made no choice in this deal yet.")


def _read_line(prompt: str) -> str:
    say(prompt, end="")
    line = sys.stdin.buffer.readline().decode(errors="replace") if sys.stdin else ""
    if not (line and sys.stdin.isatty()):
        say(line.strip())  # a terminal would have shown it
    if not line:
        raise LeftTableError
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
