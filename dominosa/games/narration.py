"""A match in words and figures. Nothing here gives away a tile of a deal that is in play."""

from collections import deque
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from dominosa.core.words import listing, plural
from dominosa.games.deal import Deal, masked
from dominosa.games.match import Match
from dominosa.games.moves import Action, names as tile_names, pips
from dominosa.games.rules.base import COMMON_RULINGS, Rules
from dominosa.games.state import Event, View

Halves = tuple[int, int]
"""A tile as it lies: left, then right."""
Columns = dict[str, Sequence[int]]
"""Under each heading, a figure for each seat."""


class Spread(NamedTuple):
    """Tiles that lie face up, in groups of `touching`; that is None in an unbroken line."""

    caption: str
    tiles: Sequence[Halves]
    touching: int | None = 1


def seat_names(players: Sequence[str]) -> list[str]:
    """The players' names, lettered where they repeat: a number would pass for a score."""
    letters = iter(ascii_uppercase)
    return [f"{name} {next(letters)}" if players.count(name) > 1 else name for name in players]


def rule_book(rules: Rules) -> dict[str, Sequence[str]]:
    """Sentences under their headings."""
    dealt = f"Each of the {rules.players} players is dealt {rules.hand_sizes[rules.players]} tiles."
    return {
        f"The rules of {rules.name}:": (dealt, *rules.text),
        "Our rulings, where the rules are silent:": (*rules.rulings, *COMMON_RULINGS),
    }


def terms(match: Match) -> str:
    rules = match.rules
    if rules.deals is None:
        agreed = f"first to {rules.target} points"
    else:
        agreed = plural(rules.deals, "deal") + (f", target {rules.target}" if rules.target else "")
    if rules.lowest_total_wins:
        agreed += ", lowest total wins"
    return f"{match.game}: {listing(seat_names(match.players))}; {agreed}."


def move_line(match: Match, history: Sequence[Event], index: int) -> str:
    """It says no more than its event does."""
    event = history[index]
    line = f"{seat_names(match.players)[event.seat]} {_deed(event)}"
    if match.game == "italian":
        line += f" and called {sum(pips(past.move.tiles) for past in history[: index + 1])}"
    return line


def excuse(match: Match, history: Sequence[Event], index: int) -> str:
    """Why a turn at the line began with a draw or a pass; empty for any other move."""
    event, before = history[index], history[index - 1]
    if event.move.tiles or not event.ends or (before.seat == event.seat and before.draw_count):
        return ""
    ends = listing(map(str, dict.fromkeys(event.ends)), "or")
    return f"{seat_names(match.players)[event.seat]} had no tile to lay on {ends}"


def review(match: Match, deal: Deal) -> Iterator[str]:
    """A deal's numbered moves. Once it is over, they follow the hands and hide nothing."""
    if deal.outcome:
        hands = match.lucks[match.deals.index(deal)].hands
        for name, hand in zip(seat_names(match.players), hands, strict=True):
            yield f"Dealt to {name}: {tile_names(hand)}"
    history = deal.history if deal.outcome else list(map(masked, deal.history))
    for index in range(len(history)):
        yield f"{index + 1:>3}. {move_line(match, history, index)}"


def face_up(match: Match, deal: Deal) -> list[Spread]:
    view = deal.view()
    if not view.laid:
        return [Spread("The table is empty.", ())]
    if view.ends:
        left, right = view.ends
        caption = f"The line: its ends are {left} and {right}"
        if view.game == "french":
            caption = f"The pile, on its side: {left} at the top, {right} at the bottom"
        return [Spread(caption, _line(view), touching=None)]
    if view.game == "pairs":
        names = seat_names(match.players)
        return [
            Spread(f"{names[seat]}: {plural(pairs, 'pair')}", _laid_by(view, seat), touching=2)
            for seat, pairs in enumerate(view.tallies)
            if pairs
        ]
    total = f": the total is {max(view.tallies)}, the target {view.target}" if view.target else ""
    return [Spread(f"The table{total}", view.laid)]


def standing(match: Match, deal: Deal) -> Columns:
    """What a finished deal scored; or the tiles held, and the score if there is one yet."""
    so_far = match.deals[: match.deals.index(deal) + 1]
    scores = [each.outcome.scores for each in so_far if each.outcome]
    totals = [sum(column) for column in zip(*scores, strict=True)]
    if deal.outcome:
        return {"this deal": deal.outcome.scores, "score": totals}
    view = deal.view()
    columns: Columns = {"tiles": view.hand_sizes}
    if match.game == "italian":
        columns["last call"] = view.tallies
    if totals:
        columns["score"] = totals
    return columns


def deal_result(match: Match, deal: Deal) -> Iterator[str]:
    """Who won and why, after the hands that decided it. Nothing while the deal goes on."""
    if not deal.outcome:
        return
    for name, hand in zip(seat_names(match.players), deal.hands, strict=True):
        if hand and deal.view().ends:
            yield f"{name} still held {tile_names(hand)} ({plural(pips(hand), 'pip')})."
    yield f"{_verdict(match, deal.outcome.winners, 'deal')}: {deal.reason}."


def match_result(match: Match) -> str:
    """Who won a match that is over."""
    best = plural(match.totals[match.winners[0]], "point")
    lowest = ", the fewest" if match.rules.lowest_total_wins else ""
    return f"{_verdict(match, match.winners, 'match')} with {best}{lowest}."


def _deed(event: Event) -> str:
    drew = f"drew {tile_names(event.drawn) or plural(event.draw_count, 'tile')}"
    match event.move.action:
        case Action.LAY:
            return f"laid {event.move}"
        case Action.DRAW:
            return drew
        case Action.PASS:
            return "passed"
        case Action.RETURN if event.drawn:
            return f"returned {tile_names(event.move.tiles)} and {drew}"
    return "returned a tile and drew another"


def _verdict(match: Match, seats: Sequence[int], what: str) -> str:
    winners = [seat_names(match.players)[seat] for seat in seats]
    return f"{listing(winners)} {'won' if len(winners) == 1 else 'tied for'} the {what}"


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
