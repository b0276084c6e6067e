from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from dominosa import Level, NoSolutionError, TimeLimitError, Verdict
from dominosa.core.cells import parse_slots
from dominosa.core.deadline import Deadline
from dominosa.core.errors import GaveUpError, InputError
from dominosa.core.phrases import language_codes
from dominosa.core.position import parse_pins
from dominosa.core.wording import load_language
from dominosa.squares import (
    CluePuzzle,
    Conditions,
    Figure,
    Layout,
    Rule,
    all_figures,
    challenges,
    clue_puzzles,
    distinct_layouts,
    explain,
    grade,
    hint,
    lay_out,
    parse,
    solve,
)
from dominosa.squares.deduction.candidates import bits, candidates_of
from dominosa.squares.deduction.engine import Deduction
from dominosa.squares.deduction.explanations import steps_of
from dominosa.squares.generate import LEVELS
from dominosa.squares.hints import with_progress
from dominosa.squares.named import as_figure
from dominosa.squares.solvers import native
from dominosa.squares.symmetry import identity
from dominosa.squares.text_format import to_text
from tests.squares import oracle

ATLAS = list(all_figures())
[PUZZLE] = clue_puzzles(seed=1, level="medium")
FREE_SQUARE = next(corner for corner in PUZZLE.figure.squares if corner not in PUZZLE.shown)


def some_facts(candidates, answer, rng):
    """Numbers, dominoes, walls and barred numbers that are true of the answer."""
    pins, slots = rng.uniform(0.3, 0.8), rng.uniform(0, 0.1)
    known = 0
    for option in bits(candidates.all):
        if not option & answer:
            known |= option * (rng.random() < 0.05)
        elif rng.random() < (slots if option & candidates.all_slots else pins):
            known |= candidates.taking(option)
    return known


def deductions(figures, level, seed):
    """No trial is spared, so each rule is free to go wrong."""
    rng = Random(seed)
    for figure in figures:
        candidates = candidates_of(figure)
        answer = candidates.in_layout(lay_out(figure, seed=rng.random()))
        deduction = Deduction(candidates, some_facts(candidates, answer, rng), 0, Deadline())
        deduction.finishes(level)
        yield deduction, candidates.taking(answer)


@pytest.mark.parametrize(
    ("level", "figures"), [(Level.MEDIUM, ATLAS[::3]), (Level.EXPERT, ATLAS[::50])]
)
def test_no_rule_contradicts_a_layout_that_fits(level, figures):
    used = set()
    for deduction, truth in deductions(figures, level, seed=1):
        assert all(found.gives and not found.gives & ~truth for found in deduction.log)
        used.update(found.rule for found in deduction.log)
    assert level in {rule.level for rule in used}
    assert level > Level.MEDIUM or len(used) == sum(rule.level <= level for rule in Rule) - 1


def test_a_finding_follows_from_what_it_rests_on_alone():
    figure = Figure(oracle.TWIST)
    candidates = candidates_of(figure)
    truths = [
        candidates.taking(
            candidates.in_layout(Layout(figure, [names[n] for n in each.numbers], each.dominoes))
        )
        for each in native.layouts(figure, Conditions(), Deadline())
        for names in Random(1).sample(list(permutations(range(7))), 700)
    ]
    for deduction, _ in deductions([figure] * 10, Level.HARD, seed=2):
        for found in deduction.log:
            assert not any(found.gives & ~truth for truth in truths if not found.needs & ~truth)


def follow(puzzle, steps):
    """The numbers and dominoes that the steps give, each resting only on what came before."""
    numbers, dominoes = dict(puzzle.clues.pins), set(puzzle.clues.dominoes)
    struck, barred = set(), set()
    for step in steps:
        covered = {cell for slot in dominoes for cell in slot}
        assert all(slot in struck or covered.intersection(slot) for slot in step.rests_on)
        assert all(pin in barred or pin[0] in numbers for pin in step.rests_on_numbers)
        assert step.placed or step.written or step.struck or step.barred
        numbers.update(step.written)
        dominoes.update(step.placed)
        struck.update(step.struck)
        barred.update(step.barred)
    return tuple(numbers[corner] for corner in puzzle.figure.squares), tuple(sorted(dominoes))


@pytest.mark.parametrize("level", LEVELS)
def test_a_graded_puzzle_is_unique_reads_back_as_asked_and_is_explained(level):
    for figure in ("classic", "atlas-3"):
        [made] = clue_puzzles(figure, seed=2, level=level)
        [puzzle] = parse(to_text(made))
        outcome, steps = solve(puzzle, solver="cpsat"), explain(puzzle)
        assert (outcome.verdict, outcome.layout) == (Verdict.UNIQUE, made.answer)
        assert grade(puzzle).level is level is max(step.level for step in steps)
        assert follow(puzzle, steps) == (made.answer.numbers, made.answer.dominoes)
        assert all(len(step.steps) <= 6 for step in steps)


def test_an_easy_puzzle_has_no_clue_that_the_easy_rules_could_spare():
    [puzzle] = clue_puzzles(seed=3, level="easy")
    pins, laid = set(puzzle.clues.pins), set(puzzle.clues.dominoes)
    for clue in pins | laid:
        fewer = CluePuzzle(puzzle.figure, Conditions(pins - {clue}, dominoes=laid - {clue}))
        assert grade(fewer).level is not Level.EASY


def with_inner(steps):
    for step in steps:
        yield step
        yield from with_inner(step.steps)


@pytest.mark.parametrize(
    ("figure", "pins", "dominoes"),
    [
        ("bobbin", "r1c5=2 r1c9=6 r3c2=1 r3c6=4 r5c1=3 r5c3=5 r5c7=3", "r2c3-r2c4"),
        ("classic", "r1c5=4 r3c2=6 r5c2=5 r5c6=2 r7c5=0 r7c7=1", ""),
    ],
)
def test_a_step_says_only_what_earlier_ones_have_left_open(figure, pins, dominoes):
    """In the first, a tile's numbers are written before it is laid. The second has an old trial."""
    clues = Conditions(parse_pins(pins), dominoes=parse_slots(dominoes))
    for step in with_inner(explain(CluePuzzle(as_figure(figure), clues))):
        assert step.placed or step.written or step.struck or step.barred
        assert "  " not in step.text
        if step.technique is Rule.ONLY_PLACE:
            assert ("shows" in step.text) is bool(step.written)


def test_remembering_harmless_trials_changes_no_explanation(monkeypatch):
    puzzles = list(clue_puzzles("bobbin", 6, seed=1))
    explained = list(map(explain, puzzles))
    assert any(step.steps for steps in explained for step in steps)
    monkeypatch.setattr(Deduction, "_still_holds", lambda *_: False)
    assert list(map(explain, puzzles)) == explained


def test_where_trials_fail_a_search_finishes_the_explanation():
    """No trial can tell how to number a figure without clues."""
    answer = lay_out("tiny")
    deduction = Deduction.start(Conditions(), answer, Deadline())
    findings = deduction.explanation(Level.FIENDISH)
    steps = tuple(steps_of(deduction.candidates, findings, deduction.known))
    assert Rule.SEARCH in {step.technique for step in steps}
    bare = CluePuzzle(answer.figure, Conditions(), answer)
    assert follow(bare, steps) == (answer.numbers, answer.dominoes)


@pytest.mark.parametrize("code", language_codes())
def test_every_step_can_be_said_in_every_language(code):
    language = load_language(code)
    assert {key for key in load_language("en").phrases if "clue" in key} <= set(language.phrases)
    for step in explain(next(clue_puzzles("atlas-3", seed=2, level="medium"))):
        assert (language.tell(step.text) == step.text) == (code == "en")


@pytest.mark.parametrize("start", [PUZZLE, "bobbin", next(challenges(seed=1))])
def test_hints_lead_to_a_right_layout(start):
    puzzle = with_progress(start)
    while not (found := hint(puzzle)).solved:
        last = found.steps[-1]
        assert not any(step.placed or step.written for step in found.steps[:-1])
        assert (last.technique is Rule.FREE_CHOICE) == (start is not PUZZLE)
        puzzle = with_progress(puzzle, last.written, last.placed)
    given = getattr(puzzle, "clues", None) or getattr(puzzle, "conditions", Conditions())
    numbers = {puzzle.figure.square_at(at): n for at, n in given.pins + puzzle.progress.numbers}
    dominoes = given.dominoes + puzzle.progress.placed
    layout = Layout(puzzle.figure, [numbers[at] for at in range(14)], dominoes)
    oracle.assert_layout(layout, given)


def test_mistakes_come_first_and_right_moves_are_not_blamed():
    answer = PUZZLE.answer
    wrong = (answer.numbers[answer.figure.square_at(FREE_SQUARE)] + 1) % 7
    inner_cell = FREE_SQUARE[0] + 1, FREE_SQUARE[1] + 1
    found = hint(
        PUZZLE, {inner_cell: wrong}, [((0, 0), (0, 1)), answer.dominoes[9]], answer.dominoes[:1]
    )
    assert [(each.kind, each.slot or each.written) for each in found.mistakes] == [
        ("number", (FREE_SQUARE, wrong)),
        ("placed", ((0, 0), (0, 1))),
        ("wall", answer.dominoes[0]),
    ]
    assert all(each.text.endswith("is wrong.") for each in found.mistakes)


def test_on_a_bare_figure_only_moves_that_clash_are_mistakes():
    assert "can still be finished" in str(hint("classic", {(0, 0): 3}))
    [mistake] = hint("classic", {(0, 0): 3, (0, 7): 3}).mistakes
    assert mistake.written == ((0, 6), 3) and "cannot go together" in mistake.text


def test_with_several_answers_the_rules_go_as_far_as_they_can():
    loose = CluePuzzle(
        PUZZLE.figure, Conditions(zip(PUZZLE.figure.squares, PUZZLE.answer.numbers, strict=True))
    )
    steps = explain(loose)
    assert grade(loose).verdict is Verdict.MULTIPLE
    placed = [slot for step in steps for slot in step.placed]
    assert 20 <= len(placed) < 28
    assert hint(loose, placed=placed).steps[0].technique is Rule.FREE_CHOICE


def test_a_larger_set_is_guided_too():
    answer = lay_out("grand", seed=1)
    pins = list(zip(answer.figure.squares, answer.numbers, strict=True))
    puzzle = CluePuzzle(answer.figure, Conditions(pins[3:], dominoes=answer.dominoes[::2]))
    assert follow(puzzle, explain(puzzle)) == (answer.numbers, answer.dominoes)
    assert hint(puzzle, walls=answer.dominoes[1:2]).mistakes[0].kind == "wall"


@pytest.mark.parametrize("ask", [hint, explain])
def test_no_layout_is_told_from_no_time(ask):
    with pytest.raises(NoSolutionError, match="no layout fits"):
        ask(Figure.from_rows([7, 7]))
    with pytest.raises(TimeLimitError):
        ask(PUZZLE, time_limit=0)


def test_a_batch_uses_every_answer_before_it_repeats_one():
    figure = next(
        each for each, counts in all_figures(symmetry="mirror").items() if counts.distinct == 4
    )
    first = [puzzle.answer for puzzle in clue_puzzles(figure, 3, seed=1, level="easy")]
    [last] = clue_puzzles(figure, seed=1, level="easy", avoid=first)
    assert set(map(identity, [*first, last.answer])) == set(map(identity, distinct_layouts(figure)))


def test_a_level_out_of_reach_is_reported():
    with pytest.raises(GaveUpError, match="no Hard puzzle on this figure"):
        next(clue_puzzles("tiny", seed=1, level="hard"))
    with pytest.raises(InputError, match="easy, medium or hard, not 'expert'"):
        clue_puzzles(seed=1, level="expert")


def test_the_manual_teaches_every_rule_with_its_weight():
    text = (Path(__file__).parents[2] / "docs" / "squares.md").read_text("utf-8")
    for rule in list(Rule)[1:]:
        assert f"`{rule}` ({rule.weight})" in text
        assert rule.level > Level.HARD or f"[{rule}]" in text
