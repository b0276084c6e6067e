"""Hints in positions that the explanation was not written for.

Each hint, down to the inner steps of its trials, is held against the board that it is said of.
"""

import json
import re
from collections import Counter
from dataclasses import replace
from random import Random

import dominosa
from dominosa import Level, squares
from dominosa.core.position import Progress
from tests.page.browsing import FOLLOW, cells_in, domino, marks_on, message, name, press

SLOT = r"r\d+c\d+-r\d+c\d+"
HINTS_A_POSITION = 4
# The page is left with only the explanation of the empty board.
AS_THE_PLAYERS_MOVES = """const parse = JSON.parse;
JSON.parse = (text) => parse(text, (key, value) => (key === "fromStart" ? undefined : value));"""


def hints_in(page, answer):
    for before, nudge, text, steps, after in json.loads(page.evaluate(FOLLOW, HINTS_A_POSITION)):
        made = set(after) - set(before)
        denied = {mark.replace("|", "-").replace("≠", "=") for mark in made - answer}
        assert made and denied.isdisjoint(answer) and denied.isdisjoint(made), text
        yield {mark for mark in before if "-" in mark}, nudge, text, steps


def sentences(text, steps):
    yield text
    for inner in steps:
        yield from sentences(*inner)


def covered_by(dominoes):
    return {cell for mark in dominoes for cell in cells_in(mark)}


def check_trial(puzzle, laid, text, steps):
    """No step lays a domino on another, or a tile that is used, and none speaks of such a cell."""
    used = Counter(puzzle.tile_at(tuple(cells_in(mark))) for mark in laid)
    head, _, ending = text.partition(", then ")
    assert covered_by(laid).isdisjoint(cells_in(text)), text
    for tile in re.findall(r"\b(\d+)-(\d+)\b", text):
        assert not used[tuple(map(int, tile))], text
    laid = laid | set(re.findall(SLOT, head))
    for sentence, inner in steps:
        check_trial(puzzle, laid, sentence, inner)
        if re.search("can only pair|The only place", sentence):
            laid = laid | {domino(sorted(cells_in(sentence)))}
    assert not steps or covered_by(laid).isdisjoint(cells_in(ending)), text


def test_no_hint_for_a_grid_names_a_covered_cell(visit):
    rng, cases, texts = Random(1), [], []
    for level, puzzles in {"hard": 2, "expert": 2, "fiendish": 8}.items():
        for made in dominosa.generate_batch(puzzles, level=level, seed=2, jobs=1):
            for count in (1, 2, 3, 5):
                placed = rng.sample(sorted(made.solution), count)
                cases.append((replace(made.puzzle, placed=placed), set(map(domino, made.solution))))
    page = visit(*(puzzle for puzzle, _ in cases), script=AS_THE_PLAYERS_MOVES)
    for puzzle, answer in cases:
        for laid, nudge, text, steps in hints_in(page, answer):
            assert covered_by(laid).isdisjoint(cells_in(nudge)), nudge
            check_trial(puzzle, laid, text, steps)
            texts.append(text)
    assert sum(text.startswith("If") for text in texts) > 5
    assert sum("can be finished" in text for text in texts) < len(texts) / 50


def test_nor_one_that_is_given(visit):
    made = list(dominosa.generate_batch(4, level="fiendish", seed=2, jobs=1))
    page = visit(*made, givens=2)
    for one in made:
        for laid, _, text, steps in hints_in(page, set(map(domino, one.solution))):
            check_trial(one.puzzle, laid, text, steps)
            assert "can be finished" not in text


def test_no_hint_for_a_figure_takes_a_covered_cell_for_free(visit):
    rng, cases, texts = Random(1), [], []
    for level in list(Level)[:3]:
        for puzzle in squares.clue_puzzles(seed=2, level=level):
            layout = puzzle.answer
            pins = list(zip(layout.figure.squares, layout.numbers, strict=True))
            answer = {*map(domino, layout.dominoes), *(f"{name(at)}={n}" for at, n in pins)}
            for count in range(1, 13, 2):
                moves = Progress(rng.sample(pins, count % 3), rng.sample(layout.dominoes, count))
                cases.append((replace(puzzle, progress=moves), answer))
    page = visit(*(puzzle for puzzle, _ in cases), script=AS_THE_PLAYERS_MOVES)
    for _, answer in cases:
        for laid, _, text, steps in hints_in(page, answer):
            texts.append(text)
            for sentence in sentences(text, steps):
                as_free = re.findall(
                    rf"(r\d+c\d+) (?:has one|can only|would have no) (?:partner|pair)"
                    rf"|(?:leave|cover) (r\d+c\d+)|(?:One on|domino on|domino lay on) ({SLOT})",
                    sentence,
                )
                overlapping = set(re.findall(SLOT, sentence)) - laid
                assert covered_by(laid).isdisjoint(cells_in(f"{as_free} {overlapping}")), sentence
    assert sum("can be finished" in text for text in texts) < len(texts) / 50


def test_a_trial_draws_what_it_supposes_as_a_domino(visit):
    page = visit(dominosa.generate(level="fiendish", seed=2))
    while not message(page).startswith("If"):
        page.keyboard.press("h")
    one, other = (
        page.locator(f"[data-cell={name(cell)}] .reach").bounding_box()
        for cell in cells_in(message(page))[:2]
    )
    drawn = page.locator(".supposed").bounding_box()
    for start, length in (("x", "width"), ("y", "height")):
        assert one[start] <= drawn[start] < one[start] + one[length] / 2
        assert drawn[start] + drawn[length] > other[start] + other[length] / 2
    before = marks_on(page)
    press(page, "hint")
    assert ["|" in mark for mark in marks_on(page) - before] == [True]
