import pytest

from dominosa.core.errors import InputError
from dominosa.games import Outcome, simulate
from dominosa.games.simulation import Result, summarise


def first_move(view):
    return view.moves[0]


def test_the_seed_decides_the_result_whatever_the_jobs():
    players = [first_move, "random"]
    alone = simulate("pairs", players, 41, seed=1)
    assert alone == simulate("pairs", players, 41, seed=1, jobs=2)
    assert alone != simulate("pairs", players, 41, seed=2)
    assert sum(alone.wins) + alone.draws == alone.deals == 41


def test_a_time_limit_still_gives_each_player_every_seat():
    players = ["greedy", "random", "random"]
    stopped = simulate("italian", players, seed=1, time_limit=0)
    assert stopped == simulate("italian", players, 3, seed=1)


def test_rotating_the_seats_gives_equal_players_equal_results():
    result = simulate("beginners", ["greedy"] * 3, 60, seed=1)
    assert len(set(result.wins)) == len(set(result.mean_scores)) == 1


@pytest.mark.parametrize("strong", range(3))
def test_results_follow_the_player_round_the_table(strong):
    players = ["random"] * 3
    players[strong] = "greedy"
    result = simulate("italian", players, 90, seed=1)
    assert result.wins[strong] > 45
    assert result.mean_scores == pytest.approx([wins / 90 for wins in result.wins])


def test_the_summary():
    won, lost = Outcome((0,), (10, 0), False), Outcome((1,), (0, 4), True)
    drawn = Outcome((0, 1), (0, 0), True)
    summary = summarise([Result(won, 0), Result(won, 1), Result(lost, 1), Result(drawn, 0)])
    assert (summary.wins, summary.draws, summary.mean_scores) == ((2, 1), 1, (5, 1))
    assert [rate.share for rate in summary.win_rates] == [0.5, 0.25]
    assert [rate.share for rate in summary.win_shares] == [0.625, 0.375]
    assert (summary.first_player.share, summary.first_player_edge) == (0.5, 0.125)
    assert summary.blocked.share == 0.5


def test_a_shuffle_that_goes_one_way_from_both_seats_counts_once():
    won, lost = (Result(Outcome((seat,), (0, 0), False), 0) for seat in (0, 1))
    # Wilson's interval for 60 in 100 is 0.502 to 0.691.
    assert summarise([won] * 120 + [lost] * 80).win_rates[0] == pytest.approx(
        (0.6, 0.502, 0.691), abs=0.002
    )


@pytest.mark.parametrize(
    ("game", "players", "options", "message"),
    [
        ("french", ["greedy", "Ann"], {}, "no computer player 'Ann'"),
        ("french", ["greedy"], {}, "for 2 players, not 1"),
        ("french", ["greedy"] * 2, {"deals": 0}, "1 or more"),
        ("beginners", ["greedy"] * 2, {"target": 50}, "no effect on single deals"),
        ("french", ["greedy", lambda view: "pass"], {"jobs": 2}, "top of a module"),
    ],
)
def test_bad_requests(game, players, options, message):
    with pytest.raises(InputError, match=message):
        simulate(game, players, **options)
