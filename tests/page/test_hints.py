"""Following only the page's hints, and holding each against answers found without the page."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import dominosa
from dominosa import Level, Puzzle, squares
from dominosa.core.deadline import Deadline
from dominosa.core.position import Progress
from dominosa.squares import Conditions
from dominosa.squares.figure import links
from dominosa.squares.puzzles import free_numbers
from dominosa.squares.solvers import solver_named
from tests.oracle import random_puzzle, with_spare_tiles
from tests.page.browsing import FOLLOW, Mouse, cells_in, domino, marks_on, name, wall


def fits(answer, marks):
    """A wall or a cross says that the answer lacks something."""
    notes = {mark for mark in marks if re.search("[|≠]", mark)}
    lacking = {note.replace("|", "-").replace("≠", "=") for note in notes}
    return set(marks) - notes <= answer and answer.isdisjoint(lacking)


def follow(page, answers, most=500):
    """Checks every hint, and gives their sentences with the boards that they were said of."""
    told = []
    for before, nudge, text, steps, after in json.loads(page.evaluate(FOLLOW, most)):
        made = set(after) - set(before)
        possible = [answer for answer in answers if fits(answer, before)]
        assert nudge != text and after != before and "{" not in nudge + text
        if "cannot tell" in text:
            assert any(fits(answer, set(before) & set(after)) for answer in answers)
        elif not possible:
            assert "not right" in nudge
            for sentence in re.findall(r"The [^.]* is wrong", text):
                blamed = [mark for mark in before if is_told(mark, sentence)]
                assert blamed and not any(fits(answer, blamed) for answer in answers), text
        else:
            holds = any if "can be finished" in text else all
            assert made and holds(fits(answer, made) for answer in possible), text
        told.append((nudge, text, steps, before))
    assert len(told) in (0, most) or set(after) in answers
    return told


def is_told(mark, sentence):
    return cells_in(mark) == cells_in(sentence) and ("|" in mark) == ("wall" in sentence)


def slots_of(puzzle):
    cells = {
        (r, c) for r, row in enumerate(puzzle.grid) for c, n in enumerate(row) if n is not None
    }
    return [
        ((r, c), to) for r, c in sorted(cells) for to in ((r, c + 1), (r + 1, c)) if to in cells
    ]


def scattered(rng, slots, answer, errors):
    """A few dominoes of an answer and a few true walls, and then so many false ones of each."""
    right, others = sorted(answer), [slot for slot in slots if slot not in answer]
    placed = rng.sample(right, 1 + errors) + rng.sample(others, min(errors, len(others)))
    return placed, rng.sample(others, min(2, len(others))) + rng.sample(right, errors)


def check_grids(visit, puzzles, seed):
    rng, cases = Random(seed), []
    for puzzle in puzzles:
        solutions = list(dominosa.solutions(puzzle))
        for errors in (0, 2):
            placed, walls = scattered(rng, slots_of(puzzle), rng.choice(solutions), errors)
            answers = [set(map(domino, solution)) for solution in solutions]
            cases.append((replace(puzzle, placed=placed, walls=walls), answers))
    page, texts = visit(*(puzzle for puzzle, _ in cases)), []
    for puzzle, answers in cases:
        for _, text, _, marks in follow(page, answers):
            check_at_a_glance(puzzle, text, marks)
            texts.append(text)
    return " ".join(texts)


def check_at_a_glance(puzzle, text, marks):
    """What a hint takes to be ruled out must be so on the player's own board."""
    laid = [tuple(cells_in(mark)) for mark in marks if "-" in mark]
    left = Counter(puzzle.tiles) - Counter(map(puzzle.tile_at, laid))
    covered = {cell for slot in laid for cell in slot}
    still = [
        slot
        for slot in slots_of(puzzle)
        if covered.isdisjoint(slot) and wall(slot) not in marks and left[puzzle.tile_at(slot)]
    ]

    def tiles_named(part):
        return {tuple(map(int, pair)) for pair in re.findall(r"\b(\d+)-(\d+)\b", part)}

    if "can only pair" in text:
        assert [slot for slot in still if cells_in(text)[0] in slot] == [
            tuple(sorted(cells_in(text)))
        ]
    elif found := re.match(
        r"The only place left for (\S+) is (.*)|(\S+) must lie on (.*) either way", text
    ):
        tile, places = filter(None, found.groups())
        assert all(
            domino(slot) in places for slot in still if {puzzle.tile_at(slot)} == tiles_named(tile)
        )
    elif found := re.match(
        r"(?:However|The \d+s at) (.*) (?:it makes|can only make) (.*?), (so|which)", text
    ):
        near = [slot for slot in still if set(slot) & set(cells_in(found[1]))]
        assert set(map(puzzle.tile_at, near)) <= tiles_named(found[2])


def test_grids_of_every_level(visit):
    puzzles = [
        dominosa.generate(order=5 + (level == "fiendish"), level=level, seed=3) for level in Level
    ]
    texts = check_grids(visit, puzzles, 1)
    answer = set(map(domino, dominosa.solve(puzzles[-1]).solution))
    texts += " ".join(text for _, text, *_ in follow(visit(puzzles[-1]), [answer]))
    said = ("rules out", "rules it out", "If ", "is wrong", "can be finished")
    assert [words for words in said if words not in texts] == ["can be finished"]


def test_ambiguous_grids_holes_and_other_sets(visit):
    rng = Random(2)
    puzzles = [random_puzzle(rng, 4, 5, order, gaps=0.1) for order in (1, 2, 3)]
    texts = check_grids(visit, [*puzzles, with_spare_tiles(rng, random_puzzle(rng, 4, 4, 4))], 2)
    assert "can be finished" in texts and "cannot tell" not in texts


def test_a_grid_with_more_answers_than_a_page_carries(visit):
    blank = Puzzle([[0] * 6] * 6, [(0, 0)] * 18)
    assert "cannot tell" in check_grids(visit, [blank], 2)


def layouts_of(figure, conditions):
    """Every one, renumbered in every way."""
    free, found = free_numbers(figure, conditions), []
    for layout in solver_named("cpsat").layouts(figure, conditions, Deadline(None)):
        for order in permutations(free):
            names = dict(zip(free, order, strict=True))
            found.append(replace(layout, numbers=[names.get(n, n) for n in layout.numbers]))
    return found


def test_figures_of_every_level_and_open_ones(visit):
    rng, cases = Random(3), []
    puzzles = [next(squares.clue_puzzles(seed=1, level=level)) for level in list(Level)[:3]]
    easy = puzzles[0]
    loose = replace(easy, clues=Conditions(easy.clues.pins[:6]))
    for puzzle in [
        *puzzles,
        loose,
        squares.CluePuzzle(squares.lay_out("tiny").figure, Conditions()),
    ]:
        figure, layouts = puzzle.figure, layouts_of(puzzle.figure, puzzle.clues)
        answers = [
            {*map(domino, one.dominoes)}
            | {f"{name(at)}={n}" for at, n in zip(figure.squares, one.numbers, strict=True)}
            for one in layouts
        ]
        for errors in (0, 1):
            layout = rng.choice(layouts)
            pins = rng.sample(list(zip(figure.squares, layout.numbers, strict=True)), 2)
            numbers = [(cell, (n + errors) % (figure.order + 1)) for cell, n in pins]
            moves = scattered(rng, list(links(figure)), layout.dominoes, errors)
            cases.append((replace(puzzle, progress=Progress(numbers, *moves)), answers))
    page = visit(*(puzzle for puzzle, _ in cases))
    for _, answers in cases:
        texts = " ".join(text for _, text, *_ in follow(page, answers))
        assert len(answers) > 1 or "can be finished" not in texts


def test_check_and_a_puzzle_without_a_solution(visit):
    grid = Puzzle([[0, 0, 0], [1, 1, 1]], placed="r1c2-r2c2")
    page = visit(grid, Puzzle([[0, 1, 0], [1, 0, 1]]))
    for key, expected in [
        ("c", "The 0-1 on r1c2-r2c2 is wrong."),
        ("hc", "No mistakes so far."),
        ("nh", "This puzzle has no solution."),
    ]:
        page.keyboard.type(key)
        assert page.text_content(".message") == expected


def test_the_first_hint_is_the_engines_for_the_position_that_the_page_opens_in(visit):
    rng, cases = Random(4), []
    for made in dominosa.generate_batch(8, level="fiendish", seed=2):
        puzzle = replace(made.puzzle, placed=rng.sample(sorted(made.solution), 2))
        cases.append((puzzle, dominosa.hint(puzzle)))
    for puzzle in squares.clue_puzzles(count=3, level="hard", seed=2):
        moves = Progress(placed=rng.sample(puzzle.answer.dominoes, 3))
        puzzle = replace(puzzle, progress=moves)
        cases.append((puzzle, squares.hint(puzzle)))
    page = visit(*(puzzle for puzzle, _ in cases))
    for _, hint in cases:
        [(_, _, text, trial, _)] = json.loads(page.evaluate(FOLLOW, 1))
        is_at_a_glance = re.search("can only pair|only place left|one partner left", text)
        assert is_at_a_glance or text in [step.text for step in hint.steps]
        assert len(trial) <= max(len(step.steps) for step in hint.steps)


def test_hints_hold_when_the_opening_moves_are_taken_back(visit):
    [made] = dominosa.generate_batch(1, order=5, level="expert", seed=2)
    page = visit(replace(made.puzzle, placed=made.solution[:6]))
    for slot in made.solution[:6]:
        Mouse(page).lay(slot)
    assert not marks_on(page)
    for _, text, _, marks in follow(page, [set(map(domino, made.solution))]):
        check_at_a_glance(made.puzzle, text, marks)
