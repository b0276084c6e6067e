import io
import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from dominosa.core.progress import Listener
from dominosa.games import Match, read_match
from dominosa.games.match import MatchOptions, new_match
from dominosa.games.referee import Referee
from dominosa.games.rules import RULES

FIRST_MOVES = "1\n" * 400
FRENCH = ("play", "french", "--seed", 1)


class Answering(io.BytesIO):
    """Standard input that calls `answer` for each line."""

    def __init__(self, answer):
        super().__init__()
        self.answer = answer

    def readline(self):
        return f"{self.answer()}\n".encode()


@pytest.fixture
def on_terminal(tmp_path):
    """Runs `dominosa ARGS...` with a terminal as its screen, and gives what that was sent."""
    pty = pytest.importorskip("pty")

    def invoke(*args, input, **environment):
        (tmp_path / "typed").write_text(input)
        ours, theirs = pty.openpty()
        with (tmp_path / "typed").open() as typed:
            process = subprocess.Popen(
                [sys.executable, "-m", "dominosa", *map(str, args)],
                stdin=typed,
                stdout=theirs,
                cwd=tmp_path,
                env={**os.environ, "NO_COLOR": "1", **environment},
            )
        os.close(theirs)
        shown = b""
        with process, os.fdopen(ours, "rb", buffering=0) as screen, suppress(OSError):
            while chunk := screen.read(4096):  # Linux ends it with an error
                shown += chunk
        return shown.decode().replace("\r\n", "\n")

    return invoke


@pytest.mark.parametrize("game", RULES)
def test_a_match_is_played_through(run, game):
    terms = ["--deals", 2] if RULES[game].default_deals else ["--target", 20]
    result = run("play", game, "--seed", 1, *terms, input=FIRST_MOVES)
    match = read_match(f"{game}-1.json")
    assert (result.exit_code, match.over) == (0, True)
    assert re.findall(r"^you +\d+ +(\d+)$", result.stdout, re.M)[-1] == str(match.totals[0])
    assert f"the deal: {match.deals[-1].reason}." in result.stdout
    assert result.stdout.endswith(f"dominosa replay {game}-1.json\n")


def test_a_match_starts_with_its_rules(run):
    assert "are a pair" in run("play", "pairs").stdout.split("== Deal 1 ==")[0]


@pytest.mark.parametrize("code", ["de", "es", "fr", "pl"])
@pytest.mark.parametrize("game", RULES)
def test_no_english_is_left_in_another_language(run, game, code):
    typed = "help\nrules\nhint\n99\n0-0 on 9\n1\nundo\n" + FIRST_MOVES
    terms = ["--deals", 1] if RULES[game].default_deals else ["--target", 20]
    shown = run("play", game, "--seed", 1, "--lang", code, *terms, input=typed).stdout
    shown += run("replay", f"{game}-1.json", "--lang", code).stdout
    assert read_match(f"{game}-1.json").over
    assert not re.findall(r"\b(?:the|you|and|laid|drew|won|tiles?|deal|move)\b", shown, re.I)


def test_a_move_may_be_typed_as_the_language_words_it(run):
    shown = run(*FRENCH, "--lang", "de", input="1\n").stdout
    move = re.findall(r"\d-\d an \d", shown)[-1]
    assert f"Spieler legt {move}" in run(*FRENCH, "--lang", "de", input=f"1\n{move}\n").stdout


def test_wrong_entries_ask_again_and_words_are_answered(run):
    hand = Match("french", ["A", "B"], seed=1).current_deal().hands[0]
    low, high = hand[-1]
    entries = ["", "99", "²", "banana", "7-7", "draw", "help", "rules", "hint", "table"]
    typed = "\n".join([*entries, f"{high}-{low}", "quit"]).encode()
    result = run(*FRENCH, input=b"\xff\xfe\n" + typed)
    for answer in (
        "choose from the 8 moves",
        "'banana' is not a move",
        "7-7 is not in the hand",
        "a player who can lay a tile must",
        "save and leave",
        "Our rulings",
        "Suggestion: ",
        f"you laid {low}-{high}\ngreedy ",
        "dominosa play --resume french-1.json",
    ):
        assert answer in result.stdout
    assert result.exit_code == 0
    assert read_match("french-1.json").deals[0].history[0].move.tiles == (hand[-1],)


def test_a_resumed_match_goes_as_an_unbroken_one_does(run):
    terms = ("play", "pairs", "--players", "Ann,random", "--deals", 2, "--seed", 1)
    run(*terms, "--save", "whole.json", input=FIRST_MOVES)
    run(*terms, "--save", "broken.json", input="1\nhint\n1\n1\n")
    assert not read_match("broken.json").over
    run("play", "--resume", "broken.json", input=FIRST_MOVES)
    assert Path("broken.json").read_text() == Path("whole.json").read_text()
    assert "the match is over" in run("play", "--resume", "broken.json").stderr


def test_ctrl_c_saves(run):
    def answer():
        if read_match("french-1.json").deals[0].history:
            raise KeyboardInterrupt
        return "1"

    result = run(*FRENCH, input=Answering(answer))
    assert result.exit_code == 130
    assert "--resume french-1.json" in result.stdout


def test_each_match_gets_its_own_file(run):
    Path("french-1.json").write_text("notes")
    run(*FRENCH)
    run(*FRENCH)
    assert Path("french-1.json").read_text() == "notes"
    assert read_match("french-2.json").game == read_match("french-3.json").game == "french"


def test_a_file_that_changes_during_play_is_left_and_the_record_goes_elsewhere(run):
    def answer():
        Path("match.json").write_text("notes")
        return "1"

    result = run(*FRENCH, "--save", "match.json", input=Answering(answer))
    assert "saving to french-1.json instead" in result.stderr
    assert Path("match.json").read_text() == "notes"
    assert read_match("french-1.json").over


def test_the_record_outlives_its_folder(run, monkeypatch, tmp_path):
    def answer():
        Path("stick").rename("gone")
        return "quit"

    Path("stick").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    run(*FRENCH, "--save", "stick/match.json", input=Answering(answer))
    assert json.loads((tmp_path / "french-1.json").read_text())["seed"] == 1


def test_people_who_share_a_keyboard_do_not_see_each_others_hands(on_terminal):
    output = on_terminal("play", "pairs", "--players", "Ann,Bob", "--seed", 1, input="1\n" * 20)
    screens = output.split("\033[2J\033[3J")
    assert len(screens) > 5
    for screen in screens[:-1]:
        before, name, after = re.split(r"Pass the keyboard to (\w+),", screen)
        assert "Your hand" not in before
        assert set(re.findall(r"^(\w+)> ", after, re.MULTILINE)) <= {name}
    assert "Your hand" not in screens[-1]
    assert not re.search(r"(drew|returned) \d-\d", output)


def test_enter_twice_at_a_keyboard_does_not_show_the_next_hand(run, monkeypatch):
    now = [0.0]
    typed = iter([(5, ""), (5, "1"), (0.2, ""), (5, "quit")])

    def answer():
        seconds, line = next(typed)
        now[0] += seconds
        return line

    keyboard = Answering(answer)
    keyboard.isatty = lambda: True
    monkeypatch.setattr("dominosa.cli.table.monotonic", lambda: now[0])
    shown = run(*FRENCH, "--players", "Ann,Bob", input=keyboard).stdout
    assert (shown.count("Your hand"), shown.count("Pass the keyboard to Bob")) == (1, 2)


def test_a_computers_draws_are_hidden_from_a_person(run):
    output = run("play", "pairs", "--seed", 1, input=FIRST_MOVES).stdout
    assert re.search(r"you drew \d-\d", output)
    assert "greedy drew 2 tiles" in output
    assert not re.search(r"greedy (drew|returned) \d-\d", output)


@pytest.mark.parametrize("game", ["hungarian", "french"])
def test_the_line_is_drawn_with_equal_halves_touching(on_terminal, game):
    output = on_terminal("play", game, "--seed", 2, input=FIRST_MOVES, COLUMNS="160")
    lines = re.findall(r"^The (?:line|pile)\D+(\d)\D+(\d).*\n.*\n(.*)", output, re.MULTILINE)
    assert len(lines) > 5
    for left, right, picture in lines:
        halves = re.findall(r"\d", picture)
        assert (halves[0], halves[-1]) == (left, right)
        assert halves[1:-1:2] == halves[2::2]


def test_a_draw_or_a_pass_is_made_without_asking(run):
    output = run("play", "french", "--seed", 2, "--deals", 3, input=FIRST_MOVES).stdout
    assert re.search(r"you had no tile to lay on .*\nyou drew \d-\d\nyou passed\n", output)
    assert not re.search("Press Enter to (draw|pass)", output)


def begins_with_a_choice(game, seed):
    referee = Referee(new_match(game, MatchOptions(), seed, Listener()))
    while referee.advance():
        pass
    return len(referee.deal.moves) > 1


@pytest.mark.parametrize("game", RULES)
def test_a_match_with_moves_taken_back_goes_as_one_without(run, game):
    seed = next(seed for seed in range(1, 100) if begins_with_a_choice(game, seed))
    terms = ("play", game, "--seed", seed, *([] if RULES[game].default_deals else ["--target", 20]))
    run(*terms, "--save", "straight.json", input=FIRST_MOVES)
    entries = "undo\n2\n" + "undo\n" * 2 + FIRST_MOVES
    result = run(*terms, "--save", "undone.json", input=entries)
    assert "no choice in this deal yet" in result.stdout and "Taken back: " in result.stdout
    assert Path("undone.json").read_text() == Path("straight.json").read_text()
    assert result.stderr == ""


def test_people_cannot_undo_against_each_other(run):
    output = run(*FRENCH, "--players", "Ann,Bob", input="\n1\nundo\n").stdout
    assert "only against computer players" in output
    assert len(read_match("french-1.json").deals[0].history) == 1


def test_pips_show_the_same_tiles_as_digits(run):
    hand = Match("french", ["A", "B"], seed=1).current_deal().hands[0]
    with_pips, with_digits = run(*FRENCH, "--pips", input="pips\n").stdout.split("you> pips")
    rows = [line.replace("│ │", "│").split("│")[1:-1] for line in with_pips.splitlines()]
    faces = [row for row in rows if row]
    counts = [
        "".join(half).count("●")
        for start in range(0, len(faces), 3)
        for half in zip(*faces[start : start + 3], strict=True)
    ]
    assert counts == [number for tile in hand for number in tile]
    assert "●" not in with_digits


@pytest.mark.parametrize("game", RULES)
def test_no_line_is_left_for_a_narrow_terminal_to_break(on_terminal, game):
    typed = "help\nrules\nhint\npips\n9-9 on 3\n" + "1\n" * 60
    shown = on_terminal("play", game, "--seed", 1, input=typed, COLUMNS="44")
    lines = shown.splitlines()
    assert max(map(len, lines)) < 44
    assert not any(re.search(r"\d-$", line) for line in lines)


def test_an_ascii_terminal_gets_ascii(on_terminal):
    output = on_terminal(*FRENCH, input="pips\n", PYTHONIOENCODING="ascii", LC_ALL="C")
    assert output.isascii()
    assert "+-+-+" in output


def test_rules_are_shown_without_starting_a_match(run):
    assert "dealt 5 tiles" in run("play", "italian", "--players", "a,b,c,d,e", "--rules").stdout
    assert list(Path().iterdir()) == []


def test_a_misspelt_computer_player_is_pointed_out(run):
    assert "spelt montecarlo" in run(*FRENCH, "--players", "Ann,monte-carlo").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "name a game"),
        ("chess", "'chess' is not one of"),
        ("italian --players Ann,Bob", "for 3, 4 or 5 players, not 2"),
        ("french --players Ann,", "name must have"),
        ("french --target 5", "french has no target"),
        ("french --save notes.txt", "notes.txt exists"),
        ("french --save nowhere/match.json", "there is no folder"),
        ("--resume notes.txt", "not a match record"),
        ("--resume french-1.json --seed 2", "keeps its players"),
        ("french --level hard", "--level does not go with a match"),
        ("dominosa --deals 2", "--deals does not go with dominosa"),
        ("pairs --resume french-1.json", "a match of french, not pairs"),
    ],
)
def test_bad_usage(run, arguments, message):
    Path("notes.txt").write_text("notes")
    run(*FRENCH)
    result = run("play", *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert Path("notes.txt").read_text() == "notes"
