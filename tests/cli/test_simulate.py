import json

import pytest

from dominosa.games import simulate

FRENCH = ("simulate", "french", "--players", "Greedy, random", "--deals", 40)


def test_json_agrees_with_the_library(run):
    record = json.loads(run(*FRENCH, "--seed", 1, "--json").stdout)
    expected = simulate("french", ["greedy", "random"], 40, seed=1)
    assert (record["players"], record["wins"]) == (["greedy", "random"], list(expected.wins))
    assert sum(record["wins"]) + record["draws"] == record["deals"] == 40
    assert record["win_rates"][0]["low"] < record["wins"][0] / 40 < record["win_rates"][0]["high"]


def test_a_run_can_be_repeated_from_its_reported_seed(run):
    result = run(*FRENCH)
    assert run(*FRENCH, "--seed", result.stderr.removeprefix("seed: ")).stdout == result.stdout
    for heading in ("win rate", "mean score", "Draws: ", "Blocked: ", "The first player won"):
        assert heading in result.stdout


@pytest.mark.parametrize(
    ("players", "message"),
    [("greedy", "for 2 players, not 1"), ("greedy,Ann", "no computer player 'Ann'")],
)
def test_bad_players(run, players, message):
    result = run("simulate", "french", "--players", players)
    assert result.exit_code == 2
    assert message in result.stderr


def test_the_time_limit_reports_the_rotations_played(run):
    flags = ["--players", "greedy,random", "--jobs", 1, "--time-limit", 0, "--json"]
    result = run("simulate", "french", *flags)
    assert (result.exit_code, json.loads(result.stdout)["deals"]) == (3, 2)
