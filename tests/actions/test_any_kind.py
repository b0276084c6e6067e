"""The same actions for grids and figures, from Python and from either family of commands."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import dominosa
from dominosa import squares
from dominosa.actions.generate import generate
from dominosa.actions.hints import places_of_tile
from dominosa.actions.publish import render
from dominosa.actions.solve import summary_of
from dominosa.core.progress import Listener
from dominosa.grids.requests import NewGrids
from dominosa.kinds import Counted, Entry
from dominosa.squares.kind import NewFigures
from tests.oracle import PUZZLES

CLUES = PUZZLES / "figure-clues.txt"


def test_the_library_takes_a_clue_puzzle_wherever_it_takes_a_grid():
    puzzle = dominosa.read(CLUES)
    outcome = dominosa.solve(puzzle)
    assert outcome.verdict == "unique" and squares.check(outcome.layout, puzzle.clues) == []
    assert dominosa.count(puzzle) == 1
    assert dominosa.grade(puzzle) == squares.grade(puzzle)
    assert dominosa.hint(puzzle) == squares.hint(puzzle)
    assert dominosa.explain(puzzle) == squares.explain(puzzle)
    everything = dict(zip(puzzle.figure.squares, outcome.layout.numbers, strict=True))
    assert dominosa.hint(puzzle, outcome.layout.dominoes, numbers=everything).solved


def test_a_figure_may_be_named():
    assert dominosa.count("classic") == 342_720
    with pytest.raises(dominosa.TimeLimitError):
        dominosa.count("grand", time_limit=0)


@pytest.mark.parametrize("asked", [NewGrids(order=3), NewFigures(level="easy")])
def test_puzzles_are_made_and_drawn_without_a_file(asked, run):
    entries = list(generate(replace(asked, count=2, seed=1), Listener()))
    files = render(entries, Path("a.svg"), dominosa.Sheet())
    assert {str(name): list(file.shown) for name, file in files.items()} == {
        "a-1.svg": [0],
        "a-2.svg": [1],
    }
    assert not list(Path().iterdir())


@pytest.mark.parametrize("command", [["solve"], ["squares", "solve"]])
def test_both_commands_read_and_judge_alike(command, run):
    Path("bobbin").write_text(CLUES.read_text())
    assert "bobbin: unique" in run(*command, "bobbin").stdout
    assert run(*command, "bobbin", "--require-unique", "--limit", 2).exit_code == 0
    assert run(*command, "tiny", "--require-unique", "--limit", 2).exit_code == 1
    Path("two.txt").write_text(f"{CLUES.read_text()}\n{CLUES.read_text()}")
    assert "two.txt #2: unique" in run(*command, "two.txt").stdout
    Path("tiny").touch()  # as the shell does for `> tiny`
    assert run(*command, "tiny").exit_code == 0


@pytest.mark.parametrize("command", [["convert"], ["squares", "solve", "--json"]])
def test_an_encoding_may_be_stated(command, run):
    Path("a.txt").write_bytes("Задача\n.0#.\n.##.\n1###\n####".encode("koi8-r"))
    shown = run(*command, "a.txt", "--encoding", "koi8-r").stdout
    assert "Задача" in shown or json.loads(shown)["title"] == "Задача"


@pytest.mark.parametrize("seed", range(3))
def test_a_tile_of_a_figure_is_laid_or_has_its_true_place_among_those_shown(seed):
    [puzzle] = squares.clue_puzzles(seed=seed, level="easy")
    grid = puzzle.answer.grid
    for slot in puzzle.answer.dominoes:
        tile = tuple(sorted(grid[row][column] for row, column in slot))
        where = places_of_tile(Entry(puzzle), tile)
        assert slot in where.slots or (slot in puzzle.clues.dominoes and not where.slots)


def test_hint_tells_of_a_figures_tiles_and_numbers(run):
    Path("a.txt").write_text(".0#.\n.##.\n1###\n####")
    places = json.loads(run("hint", "a.txt", "--tile", "0-1", "--json").stdout)["places"]
    assert [[1, 1], [2, 1]] in places and [[0, 1], [0, 2]] not in places
    assert "0 stands at r1c2, r1c3, r2c2 and r2c3." in run("hint", "a.txt", "--tile", 0).stdout
    assert "No square shows 2 yet." in run("hint", "a.txt", "--tile", 2).stdout


def test_counts_too_large_for_a_float_are_summed_up():
    summary = summary_of([Counted(count, True) for count in (10**400, 10**400 + 1, 1, 1)])
    assert summary.mean == summary.median == 5 * 10**399
