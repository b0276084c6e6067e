from itertools import pairwise

import pytest

from benchmarks.difficulty import Yardstick, chance_of_beating
from dominosa import GaveUpError, InputError, Level, Technique, explain, generate_batch, grade, hint
from dominosa.grids.generator.targets import rising_band


def made_with(count, **asked):
    return list(generate_batch(count, seed=1, verify=False, **asked))


@pytest.fixture(scope="module")
def rising():
    made = made_with(30, level=list(Level))
    return [made[turn::5] for turn in range(5)]


def test_levels_take_turns_and_rise_in_score_and_effort(rising):
    for level, made in zip(Level, rising, strict=True):
        assert {(one.level, grade(one.puzzle).level) for one in made} == {(level, level)}
    for easier, harder in pairwise(rising):
        assert max(one.score for one in easier) < min(one.score for one in harder)
        efforts = ([Yardstick(one).effort() for one in made] for made in (harder, easier))
        assert chance_of_beating(*efforts) > 0.7


def test_a_rising_puzzle_opens_soon_and_a_fiendish_one_takes_more_than_a_glance(rising):
    for one in rising[3] + rising[4]:
        assert sum(len(step.struck) for step in hint(one.puzzle).steps) < 20
    for one in rising[4]:
        trials = [step for step in explain(one.puzzle) if step.technique is Technique.TRIAL]
        assert sum(len(trial.steps) for trial in trials) >= 8


@pytest.mark.parametrize("dominoes", [6, 10, 28, 91, 861])
def test_bands_do_not_overlap(dominoes):
    for easier, harder in pairwise(rising_band(level, dominoes) for level in Level):
        assert easier.lowest < easier.highest < harder.lowest


def test_repeats_do_not_upset_the_turns():
    made = made_with(45, order=2, level="easy, easy, medium")
    assert [one.level for one in made] == ["easy", "easy", "medium"] * 15


@pytest.mark.parametrize(
    ("asked", "level"),
    [
        ({"score": (None, 45)}, "easy"),
        ({"score": (200, 210)}, "hard"),
        ({"score": (1_000, None)}, "fiendish"),
        ({"score": (200, 210), "level": "medium"}, "medium"),
    ],
)
def test_a_score_band_is_met(asked, level):
    lowest, highest = asked["score"]
    for one in made_with(3, **asked):
        graded = grade(one.puzzle)
        assert (graded.level, graded.score) == (level, one.score)
        assert (lowest or 0) <= one.score <= (highest or one.score)


def test_a_score_out_of_reach_is_reported():
    with pytest.raises(GaveUpError, match=r"score='400\.\.'.* on these 20 cells"):
        made_with(1, order=3, level="easy", score=(400, None))


@pytest.mark.parametrize("level", Level)
def test_the_level_is_that_of_what_the_givens_leave(level):
    for one in made_with(2, level=level, givens=3):
        assert len(one.puzzle.placed) == 3 and set(one.puzzle.placed) <= set(one.solution)
        left = grade(one.puzzle, from_position=True)
        assert (left.level, left.score) == (level, one.score)
        assert grade(one.puzzle).verdict == "unique"


@pytest.mark.parametrize(
    "asked",
    [
        {"level": []},
        {"level": 3},
        {"level": "easy,"},
        {"score": 100},
        {"score": (9, 1)},
        {"score": (1.5, 9)},
        {"score": (1, 9), "rising": True},
        {"score": (1, 9), "level": None},
        {"givens": 28},
        {"givens": -1},
    ],
)
def test_a_bad_aim_is_refused(asked):
    with pytest.raises(InputError):
        generate_batch(1, **asked)
