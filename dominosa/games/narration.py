"""A match in phrases and figures. Nothing here gives away a tile of a deal that is in play."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from dominosa.core.phrases import Listing, Phrase
from dominosa.games.deal import Deal, masked
from dominosa.games.match import YOU, Match
from dominosa.games.moves import Action, names as tile_names, pips, worded
from dominosa.games.rules.base import COMMON_RULINGS, Rules, Spread, pip_count
from dominosa.games.state import Event


def seat_names(players: Sequence[str]) -> list[str]:
    """The players' names, lettered where they repeat: a number would pass for a score."""
    letters = iter(ascii_uppercase)
    names = [Phrase("match.you") if name == YOU else name for name in players]
    return [
        Phrase("match.lettered", name=name, letter=next(letters)) if names.count(name) > 1 else name
        for name in names
    ]


def rule_book(rules: Rules) -> list[tuple[str, Sequence[str]]]:
    """The rules and then the rulings, each under its heading."""
    dealt = Phrase("match.hands", players=rules.players, tiles=rules.hand_sizes[rules.players])
    seating = [dealt, rules.first_seat] if rules.first_seat else [dealt]
    return [
        (rules.title(), (*seating, *rules.text)),
        (Phrase("match.rulings"), (*rules.rulings, *COMMON_RULINGS)),
    ]


class Narrator:
    """It calls the players by their names in the match, or by those in `players`."""

    def __init__(self, match: Match, players: Sequence[str] = ()) -> None:
        self._match = match
        self.names = seat_names(players or match.players)

    def agreed(self) -> str:
        rules = self._match.rules
        if rules.deals is None:
            agreed = Phrase("match.first_to", count=rules.target)
        else:
            agreed = Phrase("match.deals", count=rules.deals)
            if rules.target:
                agreed = Phrase("match.with_target", terms=agreed, target=rules.target)
        return Phrase("match.lowest_wins", terms=agreed) if rules.lowest_total_wins else agreed

    def terms(self) -> str:
        players = Listing(tuple(self.names))
        return Phrase("match.terms", game=self._match.game, players=players, terms=self.agreed())

    def move_line(self, history: Sequence[Event], index: int) -> str:
        """It says no more than its event does."""
        event = history[index]
        line = _deed(event, self.names[event.seat])
        call = self._match.rules.call(history[: index + 1])
        return line if call is None else Phrase("match.called", deed=line, call=call)

    def excuse(self, history: Sequence[Event], index: int) -> str:
        """Why a turn at the line began with a draw or a pass; empty for any other move."""
        event, before = history[index], history[index - 1]
        if event.move.tiles or not event.ends or (before.seat == event.seat and before.draw_count):
            return ""
        ends = Listing(tuple(dict.fromkeys(event.ends)), "or")
        return Phrase("match.stuck", name=self.names[event.seat], ends=ends)

    def review(self, deal: Deal) -> Iterator[str]:
        """A deal's numbered moves. Once it is over, they follow the hands and hide nothing."""
        if deal.outcome:
            hands = self._match.lucks[self._match.deals.index(deal)].hands
            for name, hand in zip(self.names, hands, strict=True):
                yield Phrase("match.dealt", name=name, tiles=tile_names(hand))
        history = deal.history if deal.outcome else list(map(masked, deal.history))
        for index in range(len(history)):
            line = self.move_line(history, index)
            yield Phrase("match.numbered", number=f"{index + 1:>3}", deed=line)

    def face_up(self, deal: Deal) -> list[Spread]:
        view = deal.view()
        if not view.laid:
            return [Spread(Phrase("match.empty"), ())]
        return self._match.rules.face_up(view, self.names)

    def standing(self, deal: Deal) -> dict[str, Sequence[int]]:
        """Under each heading, a figure for each seat."""
        so_far = self._match.deals[: self._match.deals.index(deal) + 1]
        scores = [each.outcome.scores for each in so_far if each.outcome]
        columns: dict[str, Sequence[int]] = {}
        if deal.outcome:
            columns[Phrase("match.this_deal")] = deal.outcome.scores
        else:
            columns[Phrase("match.held")] = deal.view().hand_sizes
            if heading := self._match.rules.tally:
                columns[heading] = deal.view().tallies
        if scores:
            columns[Phrase("match.score")] = [sum(column) for column in zip(*scores, strict=True)]
        return columns

    def deal_result(self, deal: Deal) -> Iterator[str]:
        """Who won and why, after the hands that decided it. Nothing while the deal goes on."""
        if not deal.outcome:
            return
        for name, hand in zip(self.names, deal.hands, strict=True):
            if hand and self._match.rules.counts_hands:
                held = pip_count(pips(hand))
                yield Phrase("match.still_held", name=name, tiles=tile_names(hand), pips=held)
        yield self.deal_verdict(deal)

    def deal_verdict(self, deal: Deal) -> str:
        """Who won a deal that is over, and why."""
        assert deal.outcome
        return self._verdict("deal", deal.outcome.winners, reason=deal.reason)

    def match_result(self) -> str:
        """Who won a match that is over."""
        match = self._match
        best = Phrase("match.points", count=match.totals[match.winners[0]])
        if match.rules.lowest_total_wins:
            best = Phrase("match.fewest", points=best)
        return self._verdict("match", match.winners, points=best)

    def _verdict(self, what: str, seats: Sequence[int], **values: str) -> str:
        winners = Listing(tuple(self.names[seat] for seat in seats))
        return Phrase(f"{'won' if len(seats) == 1 else 'tied'}.{what}", names=winners, **values)


def _deed(event: Event, name: str) -> str:
    drawn = tile_names(event.drawn) or Phrase("match.tiles", count=event.draw_count)
    match event.move.action:
        case Action.LAY:
            return Phrase("match.laid", name=name, move=worded(event.move))
        case Action.DRAW:
            return Phrase("match.drew", name=name, tiles=drawn)
        case Action.PASS:
            return Phrase("match.passed", name=name)
        case Action.RETURN if event.drawn:
            returned = tile_names(event.move.tiles)
            return Phrase("match.returned", name=name, tile=returned, drawn=drawn)
    return Phrase("match.exchanged", name=name)
