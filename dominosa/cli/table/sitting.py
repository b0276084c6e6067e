"""People at the keyboard, playing a match with each other and with computer players."""

import random
import sys
from pathlib import Path

import click

from dominosa.cli.console import say
from dominosa.cli.table import narration
from dominosa.cli.table.pictures import clear_screen, draw_table, draw_tiles, text_width
from dominosa.cli.table.saving import save_again
from dominosa.core.words import plural
from dominosa.games import Action, Deal, IllegalMoveError, Match, Move, View
from dominosa.games.deal import masked
from dominosa.games.players import STRATEGIES, player_using

_HELP = """\
Type a move's number, or the move itself: 3-5, or 3-5 on 5 to choose an end.
Enter alone makes the move when there is only one. Other words:
  hint    suggest a move        rules   show the rules
  table   show the table again  quit    save and leave"""


class LeftTableError(Exception):
    """Someone typed `quit`, or the input ended."""


class Sitting:
    """Plays a match on from where it stands, and keeps its record at `path` up to date."""

    def __init__(self, match: Match, path: Path) -> None:
        self.match = match
        self.path = path
        self._names = narration.seat_names(match.players)
        self._people = [seat for seat, name in enumerate(match.players) if name not in STRATEGIES]
        self._hand_on_screen: int | None = None

    def play(self) -> None:
        say(narration.tell_terms(self.match))
        if self._people:
            say("Type help at any prompt.")
        while not self.match.over:
            deal = self.match.current_deal()
            say(f"\n== Deal {len(self.match.deals)} ==")
            self._tell(deal, start=0)
            while deal.outcome is None:
                self._take_turn(deal)
            say(f"\n{narration.tell_outcome(self.match, deal, deal.outcome)}")
            say(narration.tell_score(self.match))
            self._hand_on_screen = None
            if self._people and not self.match.over:
                self._ask("Press Enter for the next deal: ")

    def save(self) -> None:
        self.path = save_again(self.match, self.path)

    def hide_hand(self) -> None:
        if self._hand_on_screen is not None:
            clear_screen()
        self._hand_on_screen = None

    def _take_turn(self, deal: Deal) -> None:
        if deal.turn in self._people:
            if len(self._people) > 1 and deal.turn != self._hand_on_screen:
                self._hand_over(deal)
            self._ask_for_move(deal)
        else:
            deal.play(self._computer_move(self.match.players[deal.turn], deal.view()))
        self._tell(deal, start=len(deal.history) - 1)

    def _computer_move(self, strategy: str, view: View) -> Move:
        # A seed for each move, so that neither hints nor a break change what follows.
        rng = random.Random(f"{self.match._seed} {len(self.match.deals)} {len(view.history)}")
        return player_using(strategy, rng)(view)

    def _tell(self, deal: Deal, start: int) -> None:
        if not self._people:
            history = deal.history
        elif len(self._people) == 1:
            history = deal.view(self._people[0]).history
        else:
            history = tuple(map(masked, deal.history))
        for line in narration.tell_moves(self.match, history, start):
            say(line)

    def _hand_over(self, deal: Deal) -> None:
        if self._hand_on_screen is not None:
            self.hide_hand()
            own = [index for index, event in enumerate(deal.history) if event.seat == deal.turn]
            self._tell(deal, start=own[-1] + 1 if own else 0)
        self._ask(f"\nPass the keyboard to {self._names[deal.turn]}, then press Enter: ")
        self._hand_on_screen = deal.turn

    def _ask_for_move(self, deal: Deal) -> None:
        view = deal.view()
        menu = sorted(view.moves)
        self._show(view, menu)
        while True:
            answer = self._ask(f"{self._names[view.seat]}> ")
            if answer in ("hint", "suggest"):
                say(f"Suggestion: {self._computer_move('montecarlo', view)}")
            elif answer == "table":
                self._show(view, menu)
            else:
                try:
                    deal.play(_chosen(answer, menu))
                    return
                except IllegalMoveError as error:
                    say(str(error))

    def _show(self, view: View, menu: list[Move]) -> None:
        say(f"\n{draw_table(view, self._names)}")
        held = narration.by_seat(self._names, view.hand_sizes)
        say(f"Tiles: {held}; {view.stock_size} face down. {narration.tell_score(self.match)}")
        say(f"Your hand\n{draw_tiles(view.hand, ' ')}")
        if len(menu) == 1:
            verb = "lay " if menu[0].action == Action.LAY else ""
            say(f"Press Enter to {verb}{menu[0]}.")
            return
        entries = [f"{number:>2}) {move}" for number, move in enumerate(menu, 1)]
        width = max(map(len, entries)) + 2
        columns = max(1, text_width() // width)
        for start in range(0, len(entries), columns):
            say("".join(entry.ljust(width) for entry in entries[start : start + columns]).rstrip())

    def _ask(self, prompt: str) -> str:
        """An answer other than the words that work at every prompt."""
        self.save()  # the terminal may be closed while it waits
        while True:
            answer = _read_line(prompt).strip().lower()
            if answer in ("quit", "q", "exit"):
                raise LeftTableError
            if answer in ("help", "h", "?"):
                say(_HELP)
            elif answer == "rules":
                say(narration.tell_rules(self.match._rules))
            else:
                return answer


def _read_line(prompt: str) -> str:
    click.echo(prompt, nl=False)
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
