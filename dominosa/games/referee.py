"""A match between people and computer players, as a front end runs it."""

import random
from collections.abc import Iterator

from dominosa.games import narration
from dominosa.games.deal import Deal, masked
from dominosa.games.match import Match
from dominosa.games.moves import IllegalMoveError, Move
from dominosa.games.players import STRATEGIES, advice, player_using
from dominosa.games.state import View


class Referee:
    """Keeps the turns, moves for the computers, and tells a seat only what it may know.

    It has no state but the match, so one made from a stored record goes on just as before.
    """

    def __init__(self, match: Match) -> None:
        self.match = match
        self.names = narration.seat_names(match.players)
        self.people = [seat for seat, name in enumerate(match.players) if name not in STRATEGIES]

    @property
    def deal(self) -> Deal:
        """The latest deal, which stays when it ends until `match.current_deal()` deals the next."""
        return self.match.deals[-1]

    def view(self, seat: int) -> View:
        """What a seat may know, with its legal moves."""
        return self.deal.view(seat)

    def story(self, seat: int | None, start: int = 0) -> Iterator[str]:
        """The deal's moves from `start` on, as a seat saw them; for None, as everyone did."""
        history = self.deal.history if seat is None else self.view(seat).history
        if seat is None and self.people:  # computers alone have nobody to hide tiles from
            history = tuple(map(masked, history))
        for index, event in enumerate(history[start:], start):
            if event.seat in self.people and (why := narration.excuse(self.match, history, index)):
                yield why
            yield narration.move_line(self.match, history, index)

    def advance(self) -> bool:
        """Make the next move, unless the deal is over or a person must choose. Says if it did."""
        if self.deal.outcome:
            return False
        view = self.deal.view()
        if view.seat not in self.people:
            self.deal.play(player_using(self.match.players[view.seat], self._rng())(view))
        elif view.moves[0].tiles:
            return False
        else:  # a draw or a pass is never a choice
            self.deal.play(view.moves[0])
        return True

    def play(self, seat: int, move: Move | str) -> None:
        """Make a person's move. Like `hint` and `undo`, it may raise `IllegalMoveError`."""
        self._check_turn(seat)
        self.deal.play(move)

    def hint(self, seat: int) -> tuple[Move, str]:
        """A good move, and why, from what the seat may know."""
        self._check_turn(seat)
        return advice(self.view(seat), self._rng())

    def undo(self, seat: int) -> str:
        """Take back a person's last choice in this deal, and say what went."""
        if self.people != [seat]:
            raise IllegalMoveError("A move can be taken back only against computer players.")
        if not (events := self.match.undo(seat)):
            raise IllegalMoveError("You have made no choice in this deal yet.")
        return f"Taken back: {events[0].move}{', and all since' * (len(events) > 1)}."

    def _check_turn(self, seat: int) -> None:
        if self.deal.outcome:
            raise IllegalMoveError("the deal is over")
        if seat != self.deal.turn or seat not in self.people:
            raise IllegalMoveError(f"{self.names[self.deal.turn]} must move first")

    def _rng(self) -> random.Random:
        """A seed for each move, so that neither hints nor a break change what follows."""
        return random.Random(f"{self.match.seed} {len(self.match.deals)} {len(self.deal.history)}")
