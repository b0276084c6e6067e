"""What must hold in every game, for every number of players."""

import random
import re
from itertools import islice, takewhile
from pathlib import Path

import pytest

from dominosa.core.phrases import language_codes, shipped_language
from dominosa.games import Deal, Match, computer_player, new_deal, read_match, write_match
from dominosa.games.hidden import possible_tables
from dominosa.games.narration import rule_book
from dominosa.games.rules import RULES, rules_for
from tests.games.positions import FULL_SET, SEATINGS

MANUAL = Path(__file__).parents[2] / "docs" / "games.md"
LONGEST_DEAL = 500


def check_random_play(game, players, seed, path):
    match = Match(game, list("ABCDE"[:players]), seed=seed)
    deal, rng = match.current_deal(), random.Random(seed)
    while deal.outcome is None:
        assert len(deal.history) < LONGEST_DEAL
        deal.play(rng.choice(deal.moves))
        held = [tile for hand in deal.hands for tile in hand]
        assert sorted([*held, *deal.stock, *deal.view().laid]) == FULL_SET
    write_match(match, path)
    replayed = read_match(path).deals[0]
    assert (replayed.outcome, replayed.history) == (deal.outcome, deal.history)


@pytest.mark.parametrize(("game", "players"), SEATINGS)
def test_tiles_are_kept_deals_end_and_records_replay(game, players, tmp_path):
    for seed in range(15):
        check_random_play(game, players, seed, tmp_path / f"{seed}.json")


@pytest.mark.parametrize(("game", "players"), SEATINGS)
def test_a_view_is_unchanged_when_hidden_tiles_are_exchanged(game, players):
    """The whole deal is played again with two tiles exchanged that the viewer never saw."""
    rules, rng, compared = rules_for(game, players), random.Random(1), 0
    for seed in range(60):
        deal = new_deal(game, players, seed=seed)
        hands, stock = deal.hands, deal.stock
        deal = Deal(rules, rules.set_up(hands, stock, random.Random(seed).randrange))
        for _ in range(rng.randrange(1, 16)):
            if deal.moves:
                deal.play(rng.choice(deal.moves))
        view = deal.view(rng.randrange(players))
        seen = {*view.hand, *view.laid}
        seen.update(tile for event in view.history for tile in (*event.move.tiles, *event.drawn))
        one, other = rng.sample([tile for tile in FULL_SET if tile not in seen], 2)

        def exchanged(tiles, swap={one: other, other: one}):  # noqa: B006
            return tuple(swap.get(tile, tile) for tile in tiles)

        chance = random.Random(seed).randrange
        twin = Deal(rules, rules.set_up(list(map(exchanged, hands)), exchanged(stock), chance))
        moves = (event.move._replace(tiles=exchanged(event.move.tiles)) for event in deal.history)
        for move in takewhile(lambda move, twin=twin: move in twin.moves, moves):
            twin.play(move)
        # An exchange can make a move illegal or end the deal, and everyone would see that.
        if len(twin.history) == len(deal.history) and bool(twin.outcome) == bool(deal.outcome):
            assert twin.view(view.seat) == view
            compared += twin.hands != deal.hands
    assert compared >= 10


@pytest.mark.parametrize(("game", "players"), SEATINGS)
def test_guesses_give_the_same_view(game, players):
    rules, rng = rules_for(game, players), random.Random(1)
    for seed in range(8):
        deal = new_deal(game, players, seed=seed)
        while deal.outcome is None:
            view = deal.view()
            for table in islice(possible_tables(rules, view, rng), 2):
                guessed = Deal(rules, table).view()
                assert sorted(guessed.moves) == sorted(view.moves)
                assert guessed._replace(history=view.history, moves=view.moves) == view
                assert sorted(sum(table.hands, table.stock + table.laid)) == FULL_SET
                assert table.midturn == deal._table.midturn or game == "hungarian"
                assert table.idle == deal._table.idle or game != "pairs"
            deal.play(rng.choice(deal.moves))


def test_the_manuals_new_game_works(monkeypatch, tmp_path):
    module = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1], module)
    monkeypatch.setitem(RULES, "quick", module["Quick"])
    check_random_play("quick", 2, 1, tmp_path / "quick.json")
    players = [computer_player("montecarlo", seed=1), computer_player("greedy")]
    assert new_deal("quick", seed=1).play_out(players).winners


@pytest.mark.parametrize("rules", RULES.values())
def test_the_manual_gives_the_rules_that_play_shows(rules):
    manual = " ".join(MANUAL.read_text("utf-8").split())
    assert [line for line in (*rules.text, *rules.rulings) if line not in manual] == []


@pytest.mark.parametrize("rules", RULES.values())
def test_each_game_has_a_picture_and_its_own_words_in_every_language(rules):
    assert rules.picture
    for code in language_codes():
        phrases = shipped_language(code).phrases
        assert all(line.key in phrases for line in (rules.title(), *rules.text, *rules.rulings))


@pytest.mark.parametrize(("game", "age"), [("french", "younger"), ("pairs", "older")])
def test_the_rules_say_who_the_first_seat_is(game, age):
    _, rules = rule_book(rules_for(game))[0]
    assert any(line.startswith(f"The first seat counts as the {age} player") for line in rules)
