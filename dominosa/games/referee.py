"""A match between people and computer players, as a front end runs it."""

import random
from collections.abc import Iterator, Sequence

from dominosa.core.phrases import Phrase
from dominosa.games.deal import Deal, masked
from dominosa.games.match import Match
from dominosa.games.moves import IllegalMoveError, Move, worded
from dominosa.games.narration import Narrator
from dominosa.games.players import STRATEGIES, advice, player_using
from dominosa.games.state import View


class Referee:
    """Keeps the turns, moves for the computers, and tells a seat only what it may know.

    It has no state but the match, so one made from a stored record goes on just as before.
    """

    def __init__(self, match: Match, names: Sequence[str] = ()) -> None:
        self.match = match
        self.narrator = Narrator(match, names)
        self.people = [seat for seat, name in enumerate(match.players) if name not in STRATEGIES]

    @property
    def deal(self) -> Deal:
        """The latest deal, which stays when it ends until `match.current_deal()` deals the next."""
        return self.match.deals[-1]

    @property
    def needs_choice(self) -> bool:
        """Whether a person must choose the next move. A draw or a pass is never a choice."""
        return self.deal.turn in self.people and any(move.tiles for move in self.deal.moves)

    def view(self, seat: int | None) -> View:
        """What a seat may know, with its legal moves; for None, what everyone knows."""
        if seat is not None:
            return self.deal.view(seat)
        history = self.deal.history
        if self.people:  # computers alone have nobody to hide tiles from
            history = tuple(map(masked, history))
        return self.deal.view()._replace(hand=(), moves=(), history=history)

    def story(self, seat: int | None, start: int = 0) -> Iterator[str]:
        """The deal's moves from `start` on, as a seat saw them; for None, as everyone did."""
        history = self.view(seat).history
        for index, event in enumerate(history[start:], start):
            if event.seat in self.people and (why := self.narrator.excuse(history, index)):
                yield why
            yield self.narrator.move_line(history, index)

    def advance(self) -> bool:
        """Make the next move, unless the deal is over or a person must choose. Says if it did."""
        if self.deal.outcome or self.needs_choice:
            return False
        self.deal.play(self.automatic_move())
        return True

    def automatic_move(self) -> Move:
        """A computer's move, or the draw or pass that a person has to make."""
        view = self.deal.view()
        if view.seat in self.people:
            return view.moves[0]
        return player_using(self.match.players[view.seat], self._rng())(view)

    def play(self, seat: int | None, move: Move | str) -> None:
        """Make a person's move. Like `hint` and `undo`, it may raise `IllegalMoveError`."""
        self._check_turn(seat)
        self.deal.play(move)

    def hint(self, seat: int | None) -> tuple[Move, list[str]]:
        """A good move, and why, from what the seat may know."""
        self._check_turn(seat)
        return advice(self.view(seat), self._rng())

    def undo(self, seat: int | None) -> str:
        """Take back a person's last choice in this deal, and say what went."""
        if self.people != [seat]:
            raise IllegalMoveError(Phrase("illegal.undo_with_people"))
        if not (events := self.match.undo(self.people[0])):
            raise IllegalMoveError(Phrase("illegal.nothing_to_undo"))
        key = "match.undone" if len(events) == 1 else "match.undone_since"
        return Phrase(key, move=worded(events[0].move))

    def _check_turn(self, seat: int | None) -> None:
        if self.deal.outcome:
            raise IllegalMoveError(Phrase("illegal.over"))
        if seat != self.deal.turn or seat not in self.people:
            name = self.narrator.names[self.deal.turn]
            raise IllegalMoveError(Phrase("illegal.out_of_turn", name=name))

    def _rng(self) -> random.Random:
        """A seed for each move, so that neither hints nor a break change what follows."""
        return random.Random(f"{self.match.seed} {len(self.match.deals)} {len(self.deal.history)}")
