import pytest

from dominosa.core.errors import GaveUpError, InputError, NoSolutionError, TimeLimitError
from dominosa.squares import Conditions, Figure, challenges, clue_puzzles, count
from tests.squares import oracle

TWIST = Figure(oracle.TWIST)


def test_a_puzzle_has_one_arrangement_and_no_spare_clue():
    for puzzle in clue_puzzles(TWIST, 4, seed=1):
        pins, laid = set(puzzle.clues.pins), set(puzzle.clues.dominoes)
        answer = puzzle.answer.numbers, puzzle.answer.dominoes
        assert oracle.meeting(oracle.TWIST, 6, pins, laid=laid) == [answer]
        for clue in pins | laid:
            assert len(oracle.meeting(oracle.TWIST, 6, pins - {clue}, laid=laid - {clue})) > 1


def test_a_domino_is_drawn_only_where_numbers_cannot_do():
    puzzles = list(clue_puzzles(count=6, seed=5))
    for puzzle in puzzles:
        oracle.assert_layout(puzzle.answer, puzzle.clues)
        numbered = Conditions(zip(puzzle.figure.squares, puzzle.answer.numbers, strict=True))
        ways = count(puzzle.figure, numbered, solver="native").arrangements
        assert bool(puzzle.clues.dominoes) == (ways > 1)
    assert {bool(puzzle.clues.dominoes) for puzzle in puzzles} == {True, False}


@pytest.mark.parametrize(("extra", "pins", "dominoes"), [(3, 9, 1), (10, 14, 3), (99, 14, 28)])
def test_extra_clues_are_squares_first(extra, pins, dominoes):
    [bare], [easy] = clue_puzzles(seed=1), clue_puzzles(seed=1, extra=extra)
    assert easy.answer == bare.answer and set(bare.clues.pins) < set(easy.clues.pins)
    assert (len(easy.clues.pins), len(easy.clues.dominoes)) == (pins, dominoes)


def test_a_seed_gives_the_same_puzzle_for_ever():
    [puzzle] = clue_puzzles(seed=1)
    assert puzzle.clues == Conditions(
        {(2, 3): 0, (2, 5): 2, (4, 3): 1, (4, 5): 3, (6, 0): 4, (6, 6): 5},
        dominoes=[((6, 4), (7, 4))],
    )


def test_a_challenge_states_its_true_number_of_solutions():
    made = list(challenges(TWIST, 6, seed=1))
    assert len({challenge.conditions for challenge in made}) == 6
    for challenge in made:
        asked = challenge.conditions
        oracle.assert_layout(challenge.answer, asked)
        ways = len(oracle.meeting(oracle.TWIST, 6, asked.pins, asked.off_rim))
        assert asked and ways in (challenge.solutions, 2 * challenge.solutions)


@pytest.mark.parametrize(
    ("conditions", "text"),
    [
        (Conditions({(0, 7): 6}), "Put four 6s in the top right square. There are 97,920"),
        (Conditions(off_rim=[0]), "Keep every 0 off the rim. There are 20,160"),
        (Conditions({(2, 3): 1}), "Put four 1s in the square at row 3, column 4. There are 97,920"),
        (Conditions(), "Fill the figure in any way. There are 342,720"),
    ],
)
def test_a_challenge_in_words(conditions, text):
    [challenge] = challenges(seed=1, conditions=conditions)
    assert challenge.text == f"{text} solutions."


def test_a_challenge_does_not_give_away_the_puzzle_of_the_same_seed():
    assert next(challenges(seed=1)).answer != next(clue_puzzles(seed=1)).answer


def test_asking_for_more_than_exist_gives_up():
    with pytest.raises(GaveUpError, match="found only 18 different puzzles"):
        list(clue_puzzles("tiny", 19, seed=1))


@pytest.mark.parametrize("make", [clue_puzzles, challenges])
def test_impossible_is_told_from_gave_up(make):
    with pytest.raises(NoSolutionError):
        next(make(Figure.from_rows([7, 7]), seed=1))
    with pytest.raises(TimeLimitError):
        next(make(seed=1, time_limit=0))


def test_bad_requests_are_refused_at_once():
    with pytest.raises(InputError, match="extra clues"):
        clue_puzzles(seed=1, extra=-1)
    with pytest.raises(InputError, match="out of reach"):
        challenges("grand", seed=1)
    with pytest.raises(InputError, match="one challenge, not 2"):
        challenges(count=2, seed=1, conditions=Conditions(off_rim=[0]))


@pytest.mark.parametrize("level", [None, "easy"])
def test_conditions_are_among_the_clues_of_each_puzzle(level):
    fixed = Conditions({(0, 7): 6}, off_rim=[0])
    for puzzle in clue_puzzles("classic", 3, seed=1, level=level, conditions=fixed):
        clues = puzzle.clues
        assert ((0, 7), 6) in clues.pins and clues.off_rim == (0,)
        oracle.assert_layout(puzzle.answer, clues)
        assert count("classic", clues, solver="cpsat").arrangements == 1


def test_conditions_that_nothing_meets_make_no_puzzle():
    with pytest.raises(NoSolutionError, match="no layout meets"):
        list(clue_puzzles("classic", seed=1, conditions=Conditions(off_rim=[0, 1, 2])))
