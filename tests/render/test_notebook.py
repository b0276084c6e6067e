import pickle
from dataclasses import asdict, replace
from xml.etree.ElementTree import fromstring

import pytest

import dominosa
from tests.oracle import PUZZLES
from tests.render.reading import svg_texts

CLASSIC = dominosa.read(PUZZLES / "classic.txt")


def numbers(svg):
    return [int(text) for text in svg_texts(svg) if text.isdigit()]


def shaded(svg):
    rects = fromstring(svg).findall(".//{*}rect")
    return sum(rect.get("fill") not in ("none", "#fff", "#ffffff") for rect in rects)


def flat(puzzle):
    return [number for row in puzzle.grid for number in row]


def test_a_result_shows_its_solution_or_where_two_differ():
    svg = dominosa.solve(CLASSIC, "native")._repr_svg_()
    assert (numbers(svg), shaded(svg)) == (flat(CLASSIC), 0)
    puzzle = dominosa.read(PUZZLES / "most-solutions.txt")
    result = dominosa.solve(puzzle, "native")
    svg = result._repr_svg_()
    assert numbers(svg) == 2 * flat(puzzle)
    assert shaded(svg) == len(set(result.solution) ^ set(result.other))
    svg = dominosa.solve(dominosa.read(PUZZLES / "mistyped.txt"), "native")._repr_svg_()
    assert "verdict: none" in svg_texts(svg)


@pytest.mark.parametrize("placed", [(), [((6, 6), (6, 7))]])
def test_a_hint_shows_its_words_and_the_domino_in_question(placed):
    hint = dominosa.hint(CLASSIC, placed)
    svg = hint._repr_svg_()
    assert " ".join(str(hint).split()) in " ".join(svg_texts(svg))
    assert shaded(svg) == 1


def test_a_generated_puzzle_stands_beside_its_solution():
    [made] = dominosa.generate_batch(1, seed=1, verify=False)
    assert numbers(made._repr_svg_()) == 2 * flat(made.puzzle)


def test_the_remembered_puzzle_changes_nothing_else():
    result = dominosa.solve(CLASSIC, "native")
    assert list(vars(result)) == list(asdict(result)) == ["verdict", "solution", "other"]
    assert pickle.loads(pickle.dumps(result)) == result == replace(result)
    assert replace(result)._repr_svg_() is dominosa.Hint()._repr_svg_() is None
