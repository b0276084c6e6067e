import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

from dominosa.core.errors import InputError
from dominosa.core.position import Progress
from dominosa.core.verdicts import Verdict
from dominosa.squares import (
    Challenge,
    CluePuzzle,
    Conditions,
    Figure,
    Layout,
    from_json,
    lay_out,
    parse,
    read,
    solve,
    to_json,
)
from dominosa.squares.text_format import to_text
from tests.squares import oracle

SAMPLES = Path(__file__).parent / "samples"
PUZZLES = Path(__file__).parents[2] / "puzzles"
TINY = Figure(oracle.TINY)
DOMINOES = (((0, 1), (0, 2)), ((1, 1), (2, 1)), ((1, 2), (2, 2)))
DOMINOES += (((2, 0), (3, 0)), ((2, 3), (3, 3)), ((3, 1), (3, 2)))
LAYOUT = Layout(TINY, (0, 1, 2), DOMINOES)
PUZZLE = CluePuzzle(TINY, Conditions({(0, 1): 0, (2, 0): 1}, dominoes=DOMINOES[:1]), LAYOUT, "One")
CHALLENGE = Challenge(TINY, Conditions({(0, 1): 0}), 2, LAYOUT)


@pytest.mark.parametrize(
    "text",
    [
        ".##.\n.##.\n####\n####\n",
        "\ufeff.##.\r\n.##.\r\n####\r\n####",
        " ##\n ##\n####\n####",
        "\n\n     ##  \n     ##\n    ####\n    ####\n\n",
        ". # # .\n. # # .\n# # # #\n#\t#\t#\t#",
        "Sixes at r1c2\n.##.\n.##.\n####\n####",
        "# My figure\n# (drawn in 2024)\n\n.##.\n.##.\n####\n####",
        '{\n  "figure": [".##.", ".##.", "####", "####"]\n}',
    ],
)
def test_ways_to_type_an_outline(text):
    assert parse(text) == [TINY]


@pytest.mark.parametrize(
    "dominoes",
    ["r1c2-r1c3", "\nDominoes: R1C3 - r1c2,", "dominoes:\nr1c2\u2013r1c3", "r1c2-r1c3; r1c2-r1c3"],
)
@pytest.mark.parametrize("rows", [".0#.\n.##.\n1###\n####", ". 0 # .\n. # # .\n1 # # #\n# # # #"])
def test_ways_to_type_a_clue_puzzle(rows, dominoes):
    assert parse(f"One\n{rows}\n{dominoes}\n") == [replace(PUZZLE, answer=None)]


def test_clashing_clues_in_one_square_are_kept_and_have_no_solution():
    [puzzle] = parse(".01.\n.##.\n####\n####")
    assert (puzzle.shown[0, 1], puzzle.shown[0, 2]) == (0, 1)
    assert solve(puzzle).verdict is Verdict.NONE


def test_typed_text_reads_back_with_numbers_of_two_digits():
    layout = lay_out("grand")
    clues = Conditions({(0, 0): 10, (2, 1): 1}, dominoes=layout.dominoes[:2])
    puzzle = CluePuzzle(layout.figure, clues, title="Big")
    figure, again = parse(to_text(Figure(oracle.TINY, "1,2")) + "\n" + to_text(puzzle))
    assert figure == TINY
    assert (again.shown, again.clues.dominoes) == (puzzle.shown, clues.dominoes)
    assert again.title == "Big"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "there is no grid in it"),
        ("just words", "there is no grid in it"),
        (".##.\n.#x.\n####\n####", "line 2: cannot read 'x'"),
        ("  # #\n  # #\n# # # #\n# # # #", "line 3: this row has 4 marks, but line 1 has 2"),
        (".##.\n.##.\n## ##\n####", "line 3: put a space between all the marks or between none"),
        (".9#.\n.##.\n####\n####", "r1c2 cannot show 9"),
        (".##.\n.##.\n####\n####\nr1c2-r1c", "line 5: 'r1c' is not a cell"),
        (".##.\n.##.\n####\n####\nr1c2-r2c3", "line 5: r1c2 and r2c3 are not side by side"),
        (".##.\n.##.\n####\n####\nr1c1-r1c2", "lies outside the figure"),
        ("r1c2-r1c3\n.##.\n.##.\n####\n####", "line 1: list the dominoes below"),
        (".##.\n.##.\n####\n####\n\n##\n##", "the text #2: the figure has 1 square"),
        ('{"figure": [".##."', "line 1, column 19: found the end"),
        ("[" * 100_000, "nested past the limit"),
        ('{"figure": [3]}', "an outline is a list of rows"),
        ('{"grid": [[0, 0]]}', "the text: .*figure"),
        ("kind: layout", "line 1: expected an outline"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_the_cause_and_the_place(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


@pytest.mark.parametrize("item", [TINY, LAYOUT, PUZZLE, replace(PUZZLE, answer=None), CHALLENGE])
def test_json_reads_back(item):
    assert from_json(json.loads(json.dumps(to_json(item)))) == item


def test_progress_is_kept_apart_from_the_clues():
    progress = Progress({(2, 2): 2}, [DOMINOES[1], DOMINOES[3]], [((2, 2), (2, 3))])
    [begun] = read(SAMPLES / "progress.txt")
    assert (begun.progress, begun.clues.dominoes) == (progress, PUZZLE.clues.dominoes)
    assert to_text(begun) == (SAMPLES / "progress.txt").read_text()
    bare = CluePuzzle(TINY, Conditions(), progress=progress)
    for item in (begun, bare, replace(CHALLENGE, progress=progress)):
        assert from_json(json.loads(json.dumps(to_json(item)))) == item
        assert parse(to_text(item))[0].progress == progress
    outline = "\n".join(oracle.TINY)
    assert parse(f"{outline}\nNumber: r3c3 = 2\nwalls:\n")[0].progress == Progress({(2, 2): 2})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("numbers: r3c3", "line 5: cannot read 'r3c3'"),
        ("numbers: r3c3=7", "r3c3 cannot show 7"),
        ("walls: r1c1-r1c2", "the wall across r1c1-r1c2 lies outside"),
        ("placed: r3c3-r4c4", "line 5: .* not side by side"),
    ],
)
def test_bad_progress_is_refused(line, message):
    with pytest.raises(InputError, match=message):
        parse("\n".join([*oracle.TINY, line]))


def test_version_1_still_opens():
    assert read(SAMPLES / "version-1.jsonl") == [TINY, LAYOUT, PUZZLE, CHALLENGE]


@pytest.mark.parametrize(
    ("item", "change", "message"),
    [
        (TINY, {"version": 2}, "version 2 of the format"),
        (PUZZLE, {"clues": {"pin": []}}, '"clues" is an object with the keys'),
        (PUZZLE, {"title": 5}, '"title" must be text'),
        (LAYOUT, {"solution": DOMINOES[1:]}, "the layout is wrong"),
        (LAYOUT, {"grid": [[0] * 4] * 4}, "does not fill the figure"),
        (CHALLENGE, {"solutions": None}, "a challenge needs"),
    ],
)
def test_bad_json_is_refused(item, change, message):
    with pytest.raises(InputError, match=message):
        from_json(to_json(item) | change)


def test_an_answer_that_no_longer_fits_the_clues_is_dropped():
    assert from_json(to_json(PUZZLE) | {"clues": {"pins": [[[0, 1], 2]]}}).answer is None


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 4) | st.floats() | st.sampled_from(["", "##", "x"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["pins", "dominoes", "off_rim"]), inner)
    ),
    max_leaves=8,
)


@given(st.sampled_from([PUZZLE, CHALLENGE]), st.data(), JSON_VALUES)
def test_any_value_under_any_key_is_read_or_refused_cleanly(item, data, value):
    record = to_json(item)
    record[data.draw(st.sampled_from(sorted(record)))] = value
    try:
        found = from_json(record)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert from_json(to_json(found)) == found


def test_the_sample_files():
    for name in ("figure-hole.txt", "figure-pinwheel.txt"):
        [figure] = read(PUZZLES / name)
        oracle.assert_layout(lay_out(figure))
    [puzzle] = read(PUZZLES / "figure-clues.txt")
    assert solve(puzzle).verdict is Verdict.UNIQUE
