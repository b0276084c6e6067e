import random
from functools import partial
from itertools import islice

import pytest

from dominosa.games import Action, new_deal
from dominosa.games.hidden import possible_tables
from dominosa.games.rules import rules_for
from tests.games.positions import FULL_SET


def views_with_guesses(game, players, seeds):
    rng = random.Random(1)
    for seed in range(seeds):
        deal = new_deal(game, players, seed=seed)
        while deal.outcome is None:
            view = deal.view()
            yield view, next(possible_tables(rules_for(game, players), view, rng))
            deal.play(rng.choice(deal.moves))


def rank(game, tile):
    return game in ("block", "draw") and tile[0] == tile[1], sum(tile), tile[0] == tile[1], tile[1]


def could_have_played(view, seat, hand):
    """Going back in time, each tile that a pass or the opening forbids needs a later draw."""
    tiles, draws = list(hand), []
    for event in reversed(view.history):
        if event.seat == seat and event.move.action == Action.LAY:
            tiles += event.move.tiles
        elif event.seat == seat:
            draws += [event] * event.draw_count
            wild = view.game == "beginners"
            for tile in [t for t in tiles if {*t} & {*event.ends} or (wild and t[0] == t[1])]:
                if not draws:
                    return False
                tiles.remove(tile)
                draws.pop()
    height = partial(rank, view.game)
    too_high = [tile for tile in tiles if view.laid and height(tile) > height(view.laid[0])]
    return view.game == "french" or len(too_high) <= len(draws)


@pytest.mark.parametrize(
    ("game", "players"),
    [
        ("beginners", 2),
        ("beginners", 4),
        ("hungarian", 4),
        ("french", 2),
        ("italian", 3),
        ("block", 2),
        ("draw", 3),
    ],
)
def test_guesses_agree_with_passes_draws_and_the_opening(game, players):
    for view, table in views_with_guesses(game, players, 25):
        for seat, hand in enumerate(table.hands):
            assert could_have_played(view, seat, hand)


def test_guesses_in_pairs_agree_with_what_was_not_laid_and_what_was_returned():
    for view, table in views_with_guesses("pairs", 2, 25):
        hand = table.hands[1 - view.seat]
        theirs = [event for event in view.history if event.seat != view.seat]
        new = theirs[-1].draw_count if theirs else 6
        assert len(hand) - len({sum(tile) for tile in hand}) <= new
        if view.history and view.history[-1].move.action == Action.RETURN and view.history[1:]:
            assert not {*view.history[-2].move.tiles} & {*hand[:-1]}


def test_every_unseen_tile_is_about_as_likely():
    view = new_deal("french", seed=1).view()
    guesses = list(islice(possible_tables(rules_for("french"), view, random.Random(1)), 1000))
    for tile in set(FULL_SET) - set(view.hand):
        assert 340 < sum(tile in table.hands[1] for table in guesses) < 460  # 8 in 20
        assert 25 < sum(tile == table.stock[0] for table in guesses) < 80  # 1 in 20
