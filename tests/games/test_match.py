import pytest

from dominosa.core.errors import InputError
from dominosa.games import Match, computer_player, read_match, write_match

GREEDY = computer_player("greedy")


def played(game, players=2, **terms):
    match = Match(game, list("ABCDE"[:players]), **terms)
    match.play_out([GREEDY] * players)
    return match


@pytest.mark.parametrize(("target", "agreed"), [(None, 100), (30, 30)])
def test_beginners_goes_to_the_target(target, agreed):
    match = played("beginners", seed=1, target=target)
    (winner,) = match.winners
    assert match.totals[winner] >= agreed > match.totals[1 - winner]
    assert match.totals[winner] - match.deals[-1].outcome.scores[winner] < agreed


def test_reaching_the_target_exactly_is_enough():
    first = max(played("beginners", seed=1, target=1).totals)
    assert len(played("beginners", seed=1, target=first).deals) == 1
    assert len(played("beginners", seed=1, target=first + 1).deals) > 1


def test_hungarian_has_five_deals_and_the_lowest_total_wins():
    match = played("hungarian", 3, seed=1)
    left = [sum(sum(map(sum, deal.hands[seat])) for deal in match.deals) for seat in range(3)]
    assert (len(match.deals), list(match.totals)) == (5, left)
    assert match.winners == (left.index(min(left)),)
    assert len({deal.stock for deal in match.deals}) == 5


@pytest.mark.parametrize(("game", "players"), [("italian", 3), ("french", 2), ("pairs", 2)])
def test_other_games_have_one_deal_unless_agreed_and_count_wins(game, players):
    assert len(played(game, players, seed=1).deals) == 1
    match = played(game, players, seed=1, deals=7)
    winners = [deal.outcome.winner for deal in match.deals]
    assert len(winners) == 7
    assert match.totals == tuple(map(winners.count, range(players)))
    assert match.totals[match.winners[0]] == max(match.totals)


def test_equal_totals_share_the_match():
    matches = (played("french", seed=seed, deals=2) for seed in range(20))
    assert next(match for match in matches if match.totals == (1, 1)).winners == (0, 1)


def test_undo_goes_back_to_a_seats_last_choice_and_the_record_follows(tmp_path):
    match, path = Match("pairs", ["A", "B"], seed=2), tmp_path / "match.json"
    assert match.undo(0) == ()
    deal, before = match.current_deal(), []
    while deal.outcome is None:
        if deal.turn == 0 and len(deal.moves) > 1:
            before.append((deal.history, deal.hands, deal.stock))
        deal.play(deal.moves[-1])
    write_match(match, path)
    assert len(before) > 1
    for state in reversed(before):
        match = read_match(path)
        assert match.undo(0)[0].seat == 0
        write_match(match, path)
        deal = read_match(path).current_deal()
        assert (deal.history, deal.hands, deal.stock) == state


def test_an_unfinished_match_has_no_winner():
    match = Match("french", ["A", "B"])
    assert (match.over, match.winners, match.totals) == (False, (), (0, 0))
    assert match.current_deal() is match.current_deal()


@pytest.mark.parametrize(
    ("players", "terms", "message"),
    [
        (["A", "B"], {"deals": 3}, "played to a target"),
        (["A", ""], {}, "1 to 30 printable"),
        (["A", "\033[2J"], {}, "1 to 30 printable"),
        ("AB", {}, "a list of names"),
        (["A", "B"], {"seed": "x"}, "seed must be a whole number"),
    ],
)
def test_bad_terms(players, terms, message):
    with pytest.raises(InputError, match=message):
        Match("beginners", players, **terms)
