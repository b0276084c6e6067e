import numpy as np
import pytest
from hypothesis import given, strategies as st
from ortools.sat.python import cp_model

import dominosa
from dominosa import (
    Grade,
    Level,
    NoSolutionError,
    Puzzle,
    Technique,
    Verdict,
    check,
    explain,
    generate_batch,
    grade,
    hint,
)
from dominosa.core.phrases import language_codes
from dominosa.core.verdicts import verdict_for
from dominosa.core.wording import load_language
from tests.marks import slow_if_interpreted
from tests.oracle import PUZZLES, blanks, brute_force, published, small_puzzles


def laid(steps):
    return [slot for step in steps for slot in step.placed]


def replay(puzzle, steps, placed=(), struck=()):
    """Checks the easy steps against nothing but the steps before them, inside trials too."""
    placed, struck = list(placed), set(struck)
    slots = [
        ((row, column), other)
        for row in range(puzzle.height)
        for column in range(puzzle.width)
        for other in ((row, column + 1), (row + 1, column))
        if other[0] < puzzle.height and other[1] < puzzle.width
    ]

    def live():
        covered, used = {cell for slot in placed for cell in slot}, set(map(puzzle.tile_at, placed))
        return [
            slot
            for slot in slots
            if slot not in struck and covered.isdisjoint(slot) and puzzle.tile_at(slot) not in used
        ]

    for step in steps:
        if step.technique is Technique.ONLY_PARTNER:
            assert tuple(slot for slot in live() if step.cells[0] in slot) == step.placed
        if step.technique is Technique.ONLY_PLACE:
            assert tuple(s for s in live() if puzzle.tile_at(s) == step.tiles[0]) == step.placed
        if step.technique is Technique.TRIAL:
            left = replay(puzzle, step.steps, [*placed, *step.struck], struck)
            if len(step.cells) == 3:
                assert not [slot for slot in left if step.cells[2] in slot]
            else:
                assert not [slot for slot in left if puzzle.tile_at(slot) == step.tiles[-1]]
        placed += step.placed
        struck.update(step.struck)
    return live()


@pytest.mark.parametrize("level", Level)
def test_an_explanation_solves_the_puzzle_at_its_level(level):
    for made in generate_batch(4, order=5, level=level, seed=3, verify=False):
        steps = explain(made.puzzle)
        assert check(made.puzzle, laid(steps)) == []
        assert max(step.level.rank for step in steps) == level.rank
        assert replay(made.puzzle, steps) == []


@given(small_puzzles(solvable=True, partial=True))
def test_an_explanation_lays_all_that_is_forced_and_no_more(puzzle):
    found = brute_force(puzzle)
    steps = explain(puzzle)
    assert sorted(laid(steps)) == sorted(frozenset.intersection(*found))
    assert frozenset().union(*found).isdisjoint(slot for step in steps for slot in step.struck)


@given(small_puzzles(solvable=True, partial=True), st.randoms(use_true_random=True))
def test_hints_lead_from_any_position_to_a_solution(puzzle, rng):
    found = brute_force(puzzle)
    slots = sorted(frozenset().union(*found))
    placed, walls = set(rng.sample(slots, min(2, len(slots)))), set(rng.sample(slots, 1))
    while not (given := hint(puzzle, placed, walls)).solved:
        left = [one for one in found if placed <= one and not walls & one]
        assert bool(given.mistakes) == (not left)
        for mistake in given.mistakes:
            (placed if mistake.kind == "placed" else walls).remove(mistake.slot)
        if given.steps:
            assert all(given.steps[-1].placed[0] in one for one in left)
            placed.update(given.steps[-1].placed)
        if given.choices:
            assert frozenset.intersection(*left) == placed
            assert all(any(slot in one for one in left) for slot in given.choices)
            placed.add(given.choices[-1])
    assert placed in found or len([one for one in found if not walls & one]) == 1


@given(small_puzzles(partial=True))
def test_a_grade_agrees_with_brute_force_and_with_the_explanation(puzzle):
    found, graded = brute_force(puzzle), grade(puzzle)
    assert graded.verdict is verdict_for(len(found))
    if len(found) == 1:
        assert graded.level is max(step.level for step in explain(puzzle))
    if puzzle.tiles.partial:
        assert not {Technique.ONLY_PLACE, Technique.HOMELESS_TILE} & set(graded.techniques)


def test_a_hint_holds_only_what_its_domino_needs():
    for made in generate_batch(10, order=5, seed=1, verify=False):
        *strikes, last = hint(made.puzzle).steps
        assert len(last.placed) == 1
        assert all(step.struck and not step.placed for step in strikes)
        replay(made.puzzle, [*strikes, last])


def test_a_wrong_move_is_blamed_before_one_that_only_clashes():
    puzzle = dominosa.read(PUZZLES / "classic.txt")
    right, wrong = ((0, 0), (0, 1)), ((0, 0), (1, 0))
    assert [one.slot for one in hint(puzzle, [wrong, right]).mistakes] == [wrong]
    assert str(hint(puzzle, walls=[right])) == "The wall across r1c1-r1c2 is wrong."
    [clash] = hint(blanks(2, 2), [right, wrong]).mistakes
    assert "other moves" in clash.text


def test_walls_alone_solve_a_puzzle_once_they_leave_one_tiling():
    assert not hint(blanks(2, 3), walls="r1c1-r1c2").solved
    assert hint(blanks(2, 3), walls="r1c1-r2c1").solved
    assert not hint(blanks(1, 4)).solved
    puzzle = dominosa.read(PUZZLES / "classic.txt")
    across = {((row, column), (row, column + 1)) for row in range(7) for column in range(7)}
    down = {((row, column), (row + 1, column)) for row in range(6) for column in range(8)}
    walls = across.union(down).difference(laid(explain(puzzle)))
    assert hint(puzzle, walls=walls).solved


@pytest.mark.parametrize("code", sorted(set(language_codes()) - {"en"}))
def test_every_sentence_is_translated(code):
    language, puzzle = load_language(code), dominosa.generate(4, "fiendish", 1, verify=False)
    steps = explain(puzzle)
    hints = [hint(puzzle, walls=laid(steps)[:1]), hint(puzzle, laid(steps)), hint(blanks(2, 2))]
    steps += tuple(inner for step in steps for inner in step.steps)
    texts = [text for step in steps for text in (step.text, step.nudge)]
    for text in texts + [text for one in hints for text in one.sentences]:
        assert load_language("en").tell(text) == text != language.tell(text)


def test_only_a_unique_puzzle_has_a_level():
    unsolvable = Puzzle([[0, 1, 0], [1, 0, 1]])
    assert grade(blanks(2, 2)) == Grade(Verdict.MULTIPLE)
    assert grade(unsolvable) == Grade(Verdict.NONE)
    for function in (hint, explain):
        with pytest.raises(NoSolutionError):
            function(unsolvable)


def test_a_level_does_not_depend_on_how_the_puzzle_is_held():
    for level in Level:
        [made] = generate_batch(1, order=5, level=level, seed=2, verify=False)
        assert grade(5 - np.rot90(made.puzzle.grid)).level is level


def test_the_corpus_is_explained(corpus):
    for name, puzzle, solutions in published(corpus):
        if solutions == 1:
            assert check(puzzle, laid(explain(puzzle))) == [], name


def test_levels_match_tathams(corpus):
    for line in (corpus / "tatham-levels.tsv").read_text().splitlines():
        level, game_id = line.split("\t")
        assert grade(dominosa.parse(game_id)).level == level, game_id


@pytest.mark.parametrize(("tiles", "seed"), [("0..6 x2", 47), ("0..6 x2", 1), ("0..9 x2", 3)])
@slow_if_interpreted
def test_a_hint_on_a_hard_shuffle_fits_a_screen_and_is_sound(tiles, seed):
    [made] = dominosa.generate_batch(1, tiles=tiles, level=None, seed=seed)
    found = dominosa.hint(made.puzzle)
    [step] = found.steps
    assert (step.technique, "the solver's" in str(found)) == ("solver", True)
    model = dominosa.build_model(made.puzzle)
    model.model.add(model.slots[step.placed[0]] == 1)
    assert cp_model.CpSolver().solve(model.model) == cp_model.OPTIMAL
