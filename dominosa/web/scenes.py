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
    match, deal, narrator, tell = referee.match, referee.deal, referee.narrator, language.tell
    view, rules = referee.view(seat), match.rules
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
        "winners": match.winners or (deal.outcome.winners if deal.outcome else ()),
        "verdict": tell(narrator.match_result()) if match.over else None,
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
