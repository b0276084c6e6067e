import re

import pytest

from dominosa.core.errors import InputError
from dominosa.games import IllegalMoveError, Match
from dominosa.games.match import MatchOptions
from dominosa.games.records import parse_match, record_text
from dominosa.games.referee import Referee
from dominosa.games.rules import RULES, rules_for
from tests.games.positions import SEATINGS


def step(referee):
    deal = referee.match.current_deal()
    if not referee.advance():
        referee.play(deal.turn, str(referee.view(deal.turn).moves[-1]))


def tiles_in(lines):
    return {(int(low), int(high)) for low, high in re.findall(r"(\d)-(\d)", " ".join(lines))}


@pytest.mark.parametrize("game", RULES)
def test_a_match_kept_only_as_its_record_goes_as_one_kept_in_memory(game):
    players = ["Ann"] + ["random"] * (rules_for(game).players - 1)
    terms = {"deals": 2} if RULES[game].default_deals else {"target": 20}
    kept = Referee(Match(game, players, seed=1, **terms))
    stored = record_text(kept.match)
    while not kept.match.over:
        loaded = Referee(parse_match(stored, "stored"))
        step(loaded)
        step(kept)
        stored = record_text(loaded.match)
        assert stored == record_text(kept.match)
        assert list(loaded.story(0)) == list(kept.story(0))


@pytest.mark.parametrize(("game", "players"), SEATINGS)
def test_nobody_is_told_of_a_tile_that_they_have_not_seen(game, players):
    referee = Referee(Match(game, ["Ann", "random", "Bob", "Cy", "Di"][:players], seed=3))
    narrator, deal = referee.narrator, referee.deal
    held = [set() for _ in range(players)]
    while deal.outcome is None:
        laid = set(deal.view().laid)
        for seat, hand in enumerate(deal.hands):
            held[seat].update(hand)
            assert tiles_in(referee.story(seat)) <= laid | held[seat]
        public = [*narrator.review(deal), *narrator.deal_result(deal)]
        assert tiles_in([*referee.story(None), *public]) == laid
        spreads = narrator.face_up(deal)
        assert {tuple(sorted(tile)) for spread in spreads for tile in spread.tiles} == laid
        step(referee)


def test_computers_alone_are_watched_with_nothing_hidden():
    referee = Referee(Match("pairs", ["greedy", "random"], seed=1))
    while referee.advance():
        pass
    assert referee.match.over
    assert re.search(r"returned \d-\d and drew \d-\d", " ".join(referee.story(None)))


def test_only_the_person_to_move_may_move_or_have_a_hint():
    referee = Referee(Match("french", ["Ann", "greedy"], seed=1))
    move, _ = referee.hint(0)
    with pytest.raises(IllegalMoveError, match="Ann must move first"):
        referee.play(1, move)
    assert not referee.advance()
    referee.play(0, move)
    for seat in (0, 1):
        with pytest.raises(IllegalMoveError, match="greedy must move first"):
            referee.play(seat, referee.deal.moves[0])
        with pytest.raises(IllegalMoveError, match="greedy must move first"):
            referee.hint(seat)
    assert len(referee.deal.history) == 1


def test_only_a_lone_person_may_undo():
    referee = Referee(Match("french", ["Ann", "greedy"], seed=1))
    before = record_text(referee.match)
    referee.play(0, referee.deal.moves[0])
    referee.advance()
    with pytest.raises(IllegalMoveError, match="only against computer players"):
        referee.undo(1)
    assert referee.undo(0).endswith(", and all since.")
    assert record_text(referee.match) == before


def test_an_option_out_of_range_is_named():
    with pytest.raises(InputError, match="`deals` must be from 1 up, not 0"):
        MatchOptions(deals=0)
