import pytest

from dominosa.core.errors import InputError
from dominosa.games import Action, IllegalMoveError, Move, new_deal
from tests.games.positions import after, legal, position, refuses


@pytest.mark.parametrize(
    ("game", "players", "hand", "rest"),
    [
        ("beginners", 2, 8, 12),
        ("beginners", 3, 7, 7),
        ("beginners", 4, 5, 8),
        ("hungarian", 2, 12, 4),
        ("hungarian", 3, 8, 4),
        ("hungarian", 4, 6, 4),
        ("italian", 3, 8, 4),
        ("italian", 4, 6, 4),
        ("italian", 5, 5, 3),
        ("french", 2, 8, 12),
        ("pairs", 2, 6, 16),
    ],
)
def test_hand_sizes(game, players, hand, rest):
    deal = new_deal(game, players, seed=1)
    assert list(map(len, deal.hands)) == [hand] * players
    assert len(deal.stock) == rest


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "beginners", "players": 5}, "for 2, 3 or 4 players, not 5"),
        ({"game": "hungarian", "players": 1}, "for 2, 3 or 4 players, not 1"),
        ({"game": "italian", "players": 2}, "for 3, 4 or 5 players, not 2"),
        ({"game": "french", "players": 3}, "for 2 players, not 3"),
        ({"game": "pairs", "players": 3}, "for 2 players, not 3"),
        ({"game": "chess"}, "no game 'chess'; choose beginners"),
        ({"game": "french", "target": 50}, "french has no target"),
        ({"game": "italian", "target": 0}, "1 or more, not 0"),
    ],
)
def test_bad_terms(arguments, message):
    with pytest.raises(InputError, match=message):
        new_deal(**arguments)


def test_the_seed_decides_the_deal():
    hands = [new_deal("french", seed=seed).hands for seed in (1, 1, 2)]
    assert hands[0] == hands[1] != hands[2]


@pytest.mark.parametrize("game", ["beginners", "hungarian", "italian"])
@pytest.mark.parametrize(
    ("lower", "higher"),
    [("5-5", "5-6"), ("3-3", "3-4"), ("4-6", "5-5"), ("0-6", "3-3"), ("3-5", "2-6")],
)
def test_the_highest_tile_must_open(game, lower, higher):
    deal = position(game, f"{lower} 0-0", f"0-1 {higher}", "0-2", stock="6-6")
    assert (deal.turn, legal(deal)) == (1, [higher])
    refuses(deal, "0-1", f"opens with the highest tile, {higher}")


def test_play_goes_round_the_table():
    deal = position("beginners", "1-2 0-0", "5-6 0-1", "2-5 0-3")
    assert [deal.play(move).seat for move in ("5-6", "2-5", "1-2")] == [1, 2, 0]
    assert deal.turn == 1


@pytest.mark.parametrize("game", ["beginners", "hungarian", "french"])
def test_a_player_who_can_lay_must(game):
    deal = position(game, "1-2 4-5", "0-1", stock="0-3 0-4 0-5", ends=(1, 3))
    refuses(deal, "draw", "1-2 fits, and a player who can lay a tile must")
    refuses(deal, "pass", "1-2 fits")


def test_tiles_go_only_at_the_ends():
    deal = after(position("french", "1-2 2-4 3-4", "2-3 0-0"), "1-2", "2-3")
    assert deal.view().ends == (1, 3)
    refuses(deal, "2-4", "matches neither end: they show 1 and 3")
    refuses(deal, "2-4 on 2", "no end shows 2")
    refuses(deal, "3-4 on 1", "3-4 has no 1")


def test_the_player_chooses_the_end():
    deal = position("french", "1-3 0-0", "1-1 3-3", ends=(1, 3))
    refuses(deal, "3-1", "fits both ends; say 1-3 on 1 or 1-3 on 3")
    assert after(deal, " 3 - 1 ON 3").view().ends == (1, 1)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("6-6", "6-6 is not in the hand"),
        ("7-9", "7-9 is not in the hand"),
        ("1-2 4-5", "one at a time"),
        ("return 1-2", "never returned in french"),
        ("banana", "'banana' is not a move"),
        (None, "None is not a move"),
        ((1, 2), "is not a move"),
        (Move(Action.LAY), "is not a move"),
    ],
)
def test_nonsense_is_refused(move, reason):
    refuses(position("french", "1-2 4-5", "0-1", ends=(1, 3)), move, reason)


def test_no_move_follows_the_end():
    deal = after(position("french", "1-2", "0-1", ends=(1, 3)), "1-2")
    assert deal.moves == ()
    refuses(deal, "pass", "the deal is over")


def test_a_view_is_of_one_seat():
    deal = after(position("french", "4-5", "0-1", stock="6-6 0-0 2-2", ends=(1, 3)), "draw")
    own, other = deal.view(0), deal.view(1)
    assert (own.hand, own.history[0].drawn) == (((4, 5), (6, 6)), ((6, 6),))
    assert (other.hand, other.hand_sizes, other.moves) == (((0, 1),), (2, 1), ())
    assert (other.history[0].draw_count, other.history[0].drawn) == (1, ())
    with pytest.raises(InputError, match="no seat -1"):
        deal.view(-1)


def test_players_are_refereed():
    with pytest.raises(IllegalMoveError, match="cannot pass"):
        new_deal("french", seed=1).play_out([lambda view: "pass"] * 2)
    with pytest.raises(InputError, match="2 seats, but got 1 player"):
        new_deal("french", seed=1).play_out([lambda view: "pass"])
