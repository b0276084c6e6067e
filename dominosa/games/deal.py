"""One deal: it referees the moves, and tells each player only what they may know."""

import random
from collections.abc import Sequence

from dominosa.core.errors import InputError
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.tiles import Tile, tile_name
from dominosa.core.words import plural
from dominosa.games.moves import TILES, Action, IllegalMoveError, Move, parse_move, shuffled, worded
from dominosa.games.rules import rules_for
from dominosa.games.rules.base import Rules
from dominosa.games.state import Event, Outcome, Player, Table, View

_RETURN_FACE_DOWN = Move(Action.RETURN)
_build = tuple.__new__  # makes a named tuple in half the time of its own constructor


class Deal:
    """A deal in play, as `new_deal` and `Match` make it."""

    def __init__(self, rules: Rules, table: Table) -> None:
        self._rules = rules
        self._table = table
        self._events: list[Event] = []
        self._seen: list[list[Event]] = [[] for _ in table.hands]
        self._outcome = rules.outcome(table)
        self._moves = () if self._outcome else tuple(rules.moves(table))

    @property
    def turn(self) -> int:
        """The seat to move, from 0."""
        return self._table.turn

    @property
    def moves(self) -> tuple[Move, ...]:
        """The legal moves; none once the deal is over."""
        return self._moves

    @property
    def outcome(self) -> Outcome | None:
        """How the deal ended, or None while it goes on."""
        return self._outcome

    @property
    def reason(self) -> str:
        """Why its winners won, such as `48 was nearest to 50`; empty while it goes on."""
        return self._rules.why_won(self._table, self._outcome) if self._outcome else ""

    @property
    def hands(self) -> tuple[tuple[Tile, ...], ...]:
        return tuple(tuple(sorted(hand)) for hand in self._table.hands)

    @property
    def stock(self) -> tuple[Tile, ...]:
        """The face-down tiles, with the next to be drawn first."""
        return tuple(self._table.stock)

    @property
    def history(self) -> tuple[Event, ...]:
        """The moves so far, with nothing hidden."""
        return tuple(self._events)

    def view(self, seat: int | None = None) -> View:
        """What a seat may know; by default, the seat to move."""
        table, rules = self._table, self._rules
        if seat is None:
            seat = table.turn
        elif seat not in range(rules.players):
            raise InputError(f"there is no seat {seat!r}; they are 0 to {rules.players - 1}")
        fields = (
            rules.name,
            rules.target,
            seat,
            table.turn,
            tuple(sorted(table.hands[seat])),
            tuple(map(len, table.hands)),
            len(table.stock),
            tuple(table.laid),
            table.ends,
            tuple(table.tallies),
            self._history_for(seat),
            self._moves if seat == table.turn else (),
        )
        return _build(View, fields)

    def play(self, move: Move | str) -> Event:
        """Make a move, given as it is or as text such as `3-5`. Raises `IllegalMoveError`."""
        self._make(self._legal(move))
        return self._events[-1]

    def play_out(self, players: Sequence[Player]) -> Outcome:
        """Let one player for each seat finish the deal. A forced move is made without asking."""
        if len(players) != self._rules.players:
            seats = plural(self._rules.players, "seat")
            raise InputError(f"the deal has {seats}, but got {plural(len(players), 'player')}")
        while self._outcome is None:
            if len(self._moves) == 1:
                self._make(self._moves[0])
            else:
                self._make(self._legal(players[self._table.turn](self.view())))
        return self._outcome

    def _make(self, move: Move) -> None:
        table, rules = self._table, self._rules
        seat, ends = table.turn, table.ends
        hand = table.hands[seat]
        kept = len(hand) - len(move.tiles)
        rules.apply(table, move)
        drawn = tuple(hand[kept:]) if len(hand) > kept else ()
        self._events.append(_build(Event, (seat, move, ends, len(drawn), drawn)))
        self._outcome = rules.outcome(table)
        self._moves = () if self._outcome else tuple(rules.moves(table))

    def _history_for(self, seat: int) -> tuple[Event, ...]:
        seen = self._seen[seat]
        for event in self._events[len(seen) :]:
            seen.append(masked(event) if event.drawn and event.seat != seat else event)
        return tuple(seen)

    def _legal(self, move: Move | str) -> Move:
        try:
            return self._moves[self._moves.index(move)]
        except ValueError:
            pass
        return self._interpret(move)

    def _interpret(self, given: object) -> Move:
        """The one legal move that is meant."""
        if self._outcome:
            raise IllegalMoveError(Phrase("illegal.over"))
        if not isinstance(given, Move | str):
            raise IllegalMoveError(f"{given!r} is not a move; pick one from the view's moves")
        move = parse_move(str(given))
        meant = [legal for legal in self._moves if _could_mean(move, legal)]
        if len(meant) == 1:
            return meant[0]
        if meant:
            choice = Listing(tuple(map(worded, meant)), "or")
            raise IllegalMoveError(Phrase("illegal.both_ends", move=worded(move), moves=choice))
        missing = [tile for tile in move.tiles if tile not in self._table.hands[self.turn]]
        if missing:
            reason: str = Phrase("illegal.not_held", tile=tile_name(missing[0]))
        else:
            reason = self._rules.objection(self._table, move)
        key = "illegal.lay" if move.action == Action.LAY else "illegal.other"
        raise IllegalMoveError(Phrase(key, move=worded(move), reason=reason))


def new_deal(
    game: str, players: int | None = None, *, seed: int | None = None, target: int | None = None
) -> Deal:
    """Shuffle and deal. By default the game has its fewest players."""
    return deal_from(rules_for(game, players, target), random.Random(seed))


def deal_from(rules: Rules, rng: random.Random) -> Deal:
    return Deal(rules, rules.set_up(*share_out(rules, rng), rng.randrange))


def share_out(rules: Rules, rng: random.Random) -> tuple[list[list[Tile]], list[Tile]]:
    """Shuffled hands, and the stock."""
    tiles = shuffled(TILES, rng)
    size = rules.hand_sizes[rules.players]
    hands = [sorted(tiles[seat * size : (seat + 1) * size]) for seat in range(rules.players)]
    return hands, tiles[size * rules.players :]


def masked(event: Event) -> Event:
    """An event as the other players see it."""
    seat, move, ends, draw_count, _ = event
    if move.action == _RETURN_FACE_DOWN.action:
        move = _RETURN_FACE_DOWN
    return _build(Event, (seat, move, ends, draw_count, ()))


def _could_mean(said: Move, legal: Move) -> bool:
    """The end may be left out, and so may the word `return`."""
    return (
        sorted(said.tiles) == sorted(legal.tiles)
        and said.action in (legal.action, Action.LAY)
        and said.end in (legal.end, None)
    )
