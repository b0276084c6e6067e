import multiprocessing
from contextlib import closing
from itertools import islice, permutations

import pytest

import dominosa
from dominosa import (
    GaveUpError,
    InputError,
    Level,
    NoSolutionError,
    TimeLimitError,
    check,
    generate,
    generate_batch,
    grade,
    solve,
)
from dominosa._kernel.codes import LAID, MEDIUM
from dominosa._kernel.reasoner import Reasoner
from dominosa.core.deadline import Deadline
from dominosa.grids.solve import Result
from dominosa.grids.solvers.boards import board_of
from dominosa.grids.solvers.cpsat import are_unique
from dominosa.grids.symmetry import canonical_form
from tests.oracle import brute_force


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("order", [5, 6, 9])
def test_puzzles_are_unique_and_grade_as_asked_when_read_back(order, level):
    for made in generate_batch(2, order=order, level=level, seed=1, verify=False):
        puzzle = dominosa.parse(dominosa.to_text(made.puzzle))
        assert (puzzle.height, puzzle.width) == (order + 1, order + 2)
        assert solve(puzzle, "cpsat") == Result("unique", made.solution)
        assert check(puzzle, made.solution) == []
        graded = grade(puzzle)
        assert (graded.level, graded.score) == (level, made.score)


@pytest.mark.parametrize("level", ["hard", "expert", "fiendish"])
def test_a_hard_rectangle_has_no_easy_opening(level):
    board = board_of(generate(6, level, seed=1, verify=False))
    Reasoner(board, lambda: None).deduce(MEDIUM)
    assert board.slots_in(LAID) == []


@pytest.mark.parametrize(
    ("asked", "size"),
    [
        ({"order": 4, "tall": True}, (6, 5)),
        ({"tiles": "1..5"}, (5, 6)),
        ({"tiles": "0..5 no-doubles"}, (5, 6)),
        ({"tiles": "0..3 x2"}, (5, 8)),
        ({"tiles": "0-0 0-1 0-2 1-1 1-2 1-3 2-3 3-3"}, (4, 4)),
        ({"shape": [".####.", "######", "######", ".####."]}, (4, 6)),
    ],
)
def test_other_shapes_and_sets(asked, size):
    puzzle = generate(seed=1, **asked)
    assert (puzzle.height, puzzle.width) == size
    assert len(brute_force(puzzle)) == 1
    assert grade(puzzle).level is Level.MEDIUM


def test_a_seed_gives_the_same_puzzle_on_every_machine():
    assert dominosa.to_text(generate(3, seed=1)) == "2 1 2 3 0\n3 2 2 1 1\n3 0 1 0 1\n0 0 2 3 3\n"


def test_workers_change_nothing():
    """The batch asked for is long enough to call them in, though only its start is taken."""
    asked = {"order": 6, "level": ["easy", "medium"], "seed": 5, "verify": False}
    alone = islice(generate_batch(1_000_000, **asked), 600)
    with closing(generate_batch(1_000_000, jobs=2, **asked)) as shared:
        assert list(islice(shared, 600)) == list(alone)
        assert multiprocessing.active_children()


def test_a_batch_has_no_repeats_and_keeps_out_what_is_excluded():
    first = [made.puzzle for made in generate_batch(40, order=2, level="easy", seed=1)]
    second = generate_batch(40, order=2, level="easy", seed=1, exclude=first)
    puzzles = first + [made.puzzle for made in second]
    assert len({canonical_form(puzzle.grid) for puzzle in puzzles}) == 80


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
def test_large_puzzles_are_mended_into_their_level(level):
    [made] = generate_batch(1, order=22, level=level, seed=1, verify=False)
    assert solve(made.puzzle, "native") == Result("unique", made.solution)
    assert grade(made.puzzle).level == level


@pytest.mark.parametrize("level", ["medium", "hard", "expert", "fiendish"])
def test_a_partial_set_fills_a_smaller_shape(level):
    puzzle = generate(level=level, seed=1, tiles="0..5 partial", shape=["######"] * 5)
    assert puzzle.tiles.partial and len(brute_force(puzzle)) == 1
    assert grade(puzzle).level == level


def test_what_cannot_be_made_is_refused():
    with pytest.raises(GaveUpError, match="level='expert'"):
        generate(1, "expert")
    with pytest.raises(GaveUpError, match="only 1 different"):
        list(generate_batch(2, order=1, level="easy", verify=False))
    with pytest.raises(NoSolutionError, match="cannot cover"):
        generate(shape=["###.#", ".#..#"])
    with pytest.raises(TimeLimitError):
        generate(40, "expert", time_limit=0.05)


@pytest.mark.parametrize(
    "asked",
    [
        {"order": -1},
        {"order": 2.5},
        {"level": "cruel"},
        {"order": 5, "tiles": "6"},
        {"shape": ["###"]},
        {"tiles": "0..6 partial"},
        {"tiles": "0..1 partial", "shape": ["####"] * 2},
    ],
)
def test_a_bad_request_is_refused(asked):
    with pytest.raises(InputError):
        generate(**asked)


def test_verification_would_catch_a_wrong_puzzle():
    [good, other] = generate_batch(2, seed=1)
    shuffles = generate_batch(20, level=None, seed=1)
    ambiguous = next(made for made in shuffles if dominosa.count(made.puzzle) > 1)
    assert are_unique([good[:2], other[:2]], Deadline())
    short = good.puzzle, good.solution[1:]
    for wrong in (ambiguous[:2], (good.puzzle, other.solution), short):
        for batch in permutations([good[:2], other[:2], wrong]):
            assert not are_unique(batch, Deadline())


@pytest.mark.parametrize(
    "design",
    [
        {"order": 3},
        {"tiles": "0..3 no-doubles"},
        {"tiles": "0..1 x2"},
        {"tiles": "0..3 partial", "shape": ["####", "#..#", "####"]},
    ],
)
def test_the_check_of_a_batch_agrees_with_counting(design):
    shuffles = [made[:2] for made in generate_batch(8, level=None, seed=1, **design)]
    unique = [dominosa.count(puzzle) == 1 for puzzle, _ in shuffles]
    assert [are_unique([one], Deadline()) for one in shuffles] == unique
    for start in range(7):
        assert are_unique(shuffles[start : start + 2], Deadline()) == all(unique[start : start + 2])
