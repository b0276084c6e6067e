import json
import re
from pathlib import Path

SAMPLE = Path(__file__).parents[1] / "games" / "records" / "version-1.json"


def test_a_finished_match_is_shown_move_by_move(run):
    played = run("play", "italian", "--players", "greedy,random,random", "--seed", 1).stdout
    result = run("replay", "italian-1.json")
    calls = re.findall(r"\d+\. (.* laid (\d)-(\d) and called (\d+))", result.stdout)
    assert len(calls) == len(json.loads(Path("italian-1.json").read_text())["deals"][0]["moves"])
    total = 0
    for line, low, high, call in calls:
        total += int(low) + int(high)
        assert int(call) == total
        assert line in played
    assert "Dealt to random B: " in result.stdout
    assert result.stdout.endswith("the match with 1 point.\nEvery move is legal.\n")


def test_the_deal_in_play_keeps_its_secrets(run):
    finished, in_play = run("replay", "-", input=SAMPLE.read_bytes()).stdout.split("== Deal 2 ==")
    secret = re.compile(r"Dealt to|(drew|returned) \d-\d")
    assert secret.search(finished)
    assert not secret.search(in_play)
    assert in_play.endswith("The match is not over.\n")


def test_an_illegal_move_is_named(run):
    record = json.loads(SAMPLE.read_bytes())
    record["deals"][1]["moves"][0] = "pass"
    Path("edited.json").write_text(json.dumps(record))
    result = run("replay", "edited.json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("error: edited.json: deal 2: move 1: cannot pass: ")


def test_a_missing_file(run):
    result = run("replay", "missing.json")
    assert result.exit_code == 2
    assert "missing.json: cannot read it" in result.stderr
