"""No rule ever strikes a slot that some solution uses."""

import random
from collections import Counter

from hypothesis import given

from dominosa import generate_batch, solutions
from dominosa._kernel.codes import FIENDISH, HOMELESS_TILE, LAID, NOTHING, OPEN, STRUCK, TRIAL
from dominosa._kernel.reasoner import Reasoner
from dominosa.grids.solvers.boards import board_of, slots_from
from tests.oracle import brute_force, random_puzzle, small_puzzles, with_spare_tiles


def sweep_soundly(puzzle, found, rng):
    """Runs every rule at each stage of a solve, not just the easiest. Gives those that fired."""
    board = board_of(puzzle)
    reasoner = Reasoner(board, lambda: None)
    used, fired = frozenset().union(*found), set()
    while board.settle() and board.undecided:
        for rule in range(TRIAL):
            reasoner.sweep(rule)
            findings = reasoner.findings
            assert used.isdisjoint(slots_from(board, list(findings.slots)[: findings.count])), rule
            fired |= {rule} if findings.count else set()
            findings.clear()
        slots = board.slots_in(OPEN)
        unused = [
            s for s, slot in zip(slots, slots_from(board, slots), strict=True) if slot not in used
        ]
        if not unused:
            break
        board.strike(rng.choice(unused), NOTHING)
    return fired


def test_each_rule_is_sound_on_odd_shapes_and_sets():
    rng = random.Random(1)
    fired = Counter()
    for index in range(400):
        puzzle = random_puzzle(rng, 5, 6, rng.randint(2, 5), rng.choice([0, 0.1]), index % 2)
        fired.update(sweep_soundly(puzzle, brute_force(puzzle), rng))
    assert set(fired) == set(range(TRIAL))


def test_each_rule_is_sound_on_partial_sets():
    rng = random.Random(1)
    fired = Counter()
    for index in range(300):
        puzzle = random_puzzle(rng, 4, 6, rng.randint(3, 6), rng.choice([0, 0.1]), index % 2)
        puzzle = with_spare_tiles(rng, puzzle)
        fired.update(sweep_soundly(puzzle, brute_force(puzzle), rng))
    assert set(fired) == set(range(TRIAL)) - {HOMELESS_TILE}


def test_each_rule_is_sound_on_full_sets():
    rng = random.Random(1)
    fired = Counter()
    for made in generate_batch(60, level=None, seed=1):
        fired.update(sweep_soundly(made.puzzle, solutions(made.puzzle, "native"), rng))
    assert set(fired) == set(range(TRIAL))


@given(small_puzzles(partial=True))
def test_reasoning_with_trials_keeps_every_solution(puzzle):
    found = brute_force(puzzle)
    board = board_of(puzzle)
    assert Reasoner(board, lambda: None).deduce(FIENDISH + 1) or not found
    for solution in found:
        assert solution.isdisjoint(slots_from(board, board.slots_in(STRUCK)))
        assert solution.issuperset(slots_from(board, board.slots_in(LAID)))
