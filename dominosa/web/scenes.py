"""A match as the table screen draws it: all that one seat is sent, in its language."""

from typing import Any

from dominosa.core.phrases import Language, Phrase
from dominosa.games import Action, Match
from dominosa.games.moves import worded
from dominosa.games.narration import rule_book
from dominosa.games.players import STRATEGIES
from dominosa.games.referee import Referee

Scene = dict[str, Any]


def referee_of(match: Match) -> Referee:
    computer = Phrase("table.computer")
    return Referee(match, [computer if name in STRATEGIES else name for name in match.players])


def scene(referee: Referee, seat: int | None, language: Language) -> Scene:
    """For None, what everyone may know. `static/table/scene.js` describes the keys."""
    match = referee.match
    rules = match.rules
    deal = referee.deal
    narrator = referee.narrator
    view = referee.view(seat)
    tell = language.tell
    lays = [event.move for event in view.history if event.move.action == Action.LAY]
    return {
        "game": match.game,
        "layout": rules.layout,
        "terms": tell(narrator.agreed()),
        "rules": [[tell(title), [*map(tell, lines)]] for title, lines in rule_book(rules)],
        "names": [*map(tell, narrator.names)],
        "levels": [name if name in STRATEGIES else None for name in match.players],
        "deal": len(match.deals),
        "seat": seat,
        "turn": None if deal.outcome else view.turn,
        "isAutomatic": not (deal.outcome or referee.needs_choice),
        "hand": view.hand,
        "handSizes": view.hand_sizes,
        "openHands": deal.hands if deal.outcome and rules.counts_hands else None,
        "stock": view.stock_size,
        "target": view.target,
        "laid": view.laid,
        "lastLaid": lays[-1].tiles if lays else (),
        "spreads": [
            {**spread._asdict(), "caption": tell(spread.caption)}
            for spread in narrator.face_up(deal)
        ],
        "moves": [
            {**move._asdict(), "text": str(move), "said": tell(worded(move))} for move in view.moves
        ],
        "story": [*map(tell, referee.story(seat))],
        "standing": [[tell(title), row] for title, row in narrator.standing(deal).items()],
        "result": [*map(tell, narrator.deal_result(deal))],
        "pastDeals": [tell(narrator.deal_verdict(past)) for past in match.deals[:-1]],
        "winners": match.winners or (deal.outcome.winners if deal.outcome else ()),
        "verdict": tell(narrator.match_result()) if match.over else None,
    }


def summary(referee: Referee, seat: int | None, language: Language) -> Scene:
    """How a match stands, for a list of matches. `static/table/recent.js` describes the keys."""
    match = referee.match
    deal = referee.deal
    narrator = referee.narrator
    if match.over:
        state = narrator.match_result()
    elif deal.outcome:
        state = narrator.deal_verdict(deal)
    else:
        state = Phrase("match.to_move", name=narrator.names[deal.turn])
    has_company = len(referee.people) > 1
    players = [
        {"name": language.tell(name), "score": score, "isYours": has_company and index == seat}
        for index, (name, score) in enumerate(zip(narrator.names, match.totals, strict=True))
    ]
    return {
        "title": language.tell(match.rules.title()),
        "terms": language.tell(narrator.agreed()),
        "players": players,
        "deal": len(match.deals),
        "state": language.tell(state),
        "isYourTurn": not deal.outcome and deal.turn == seat,
        "isOver": match.over,
    }


def past_scene(match: Match, position: int, language: Language) -> Scene:
    """A finished match, with nothing hidden, after so many moves and new deals."""
    places = [
        (number, moves)
        for number, deal in enumerate(match.deals)
        for moves in range(len(deal.history) + 1)
    ]
    match.rewind(*places[min(position, len(places) - 1)])
    referee = referee_of(match)
    referee.people = []  # as when computers play alone, there is nobody to hide tiles from
    shown = {"openHands": referee.deal.hands, "lastPosition": len(places) - 1}
    return scene(referee, None, language) | shown
