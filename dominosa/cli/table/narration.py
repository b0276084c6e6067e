"""Rules, moves and results in words."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from dominosa.cli.table.pictures import draw_table, text_width
from dominosa.core.words import listing, plural
from dominosa.games import Action, Deal, Event, Match, Outcome
from dominosa.games.moves import names as tile_names
from dominosa.games.moves import pips
from dominosa.games.rules.base import COMMON_RULINGS, Rules


def seat_names(players: Sequence[str]) -> list[str]:
    """The players' names, numbered where they repeat."""
    return [
        f"{name} {players[: seat + 1].count(name)}" if players.count(name) > 1 else name
        for seat, name in enumerate(players)
    ]


def tell_rules(rules: Rules) -> str:
    dealt = f"Each of the {rules.players} players is dealt {rules.hand_sizes[rules.players]} tiles."
    return "\n".join(
        [
            f"The rules of {rules.name}:",
            *_bullets([dealt, *rules.text]),
            "Our rulings, where the rules are silent:",
            *_bullets([*rules.rulings, *COMMON_RULINGS]),
        ]
    )


def tell_terms(match: Match) -> str:
    rules = match._rules
    if rules.deals is None:
        terms = f"first to {rules.target} points"
    else:
        terms = plural(rules.deals, "deal") + (f", target {rules.target}" if rules.target else "")
    if rules.lowest_total_wins:
        terms += ", lowest total wins"
    return f"{match.game}: {listing(seat_names(match.players))}; {terms}."


def tell_moves(match: Match, history: Sequence[Event], start: int = 0) -> Iterator[str]:
    """A line for each move from `start` on, saying no more than its event does."""
    names = seat_names(match.players)
    for index, event in enumerate(history[start:], start):
        line = f"{names[event.seat]} {_deed(event)}"
        if match.game == "italian":
            line += f" and called {sum(pips(past.move.tiles) for past in history[: index + 1])}"
        yield line


def tell_outcome(match: Match, deal: Deal, outcome: Outcome) -> str:
    names = seat_names(match.players)
    lines = [draw_table(deal.view(), names)]
    lines += [
        f"{name} still held {tile_names(hand)} ({plural(pips(hand), 'pip')})."
        for name, hand in zip(names, deal.hands, strict=True)
        if hand and deal.view().ends
    ]
    verdict = _verdict([names[seat] for seat in outcome.winners], "deal")
    lines.append(f"Blocked: {verdict}" if outcome.blocked else verdict)
    lines.append(f"Points for the deal: {by_seat(names, outcome.scores)}")
    return "\n".join(lines)


def tell_score(match: Match) -> str:
    names = seat_names(match.players)
    score = by_seat(names, match.totals)
    if not match.over:
        return f"Score: {score}"
    return f"Final score: {score}\n{_verdict([names[seat] for seat in match.winners], 'match')}"


def by_seat(names: Sequence[str], values: Sequence[object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in zip(names, values, strict=True))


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


def _verdict(winners: list[str], what: str) -> str:
    return f"{listing(winners)} {'won' if len(winners) == 1 else 'tied for'} the {what}."


def _bullets(sentences: Iterable[str]) -> list[str]:
    width = min(text_width(), 79)
    return [
        textwrap.fill(sentence, width, initial_indent="- ", subsequent_indent="  ")
        for sentence in sentences
    ]
