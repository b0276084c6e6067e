"""What is drawn is the puzzle: its verdict, level and answer are those of the position."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import dominosa
from dominosa import squares
from dominosa.core.cells import neighbours
from dominosa.core.position import Progress
from dominosa.kinds import Entry
from dominosa.squares.figure import links
from tests.oracle import brute_force
from tests.render.reading import read_pdf, svg_texts
from tests.squares import oracle

HARD = "2 0 0 0 1\n1 1 2 3 3\n0 3 2 3 2\n0 3 2 1 1\n"
WRONG = HARD + "placed: r1c1-r1c2\n"
RIGHT = HARD + "placed: r1c1-r2c1\n"
AMBIGUOUS = "0 0 0 1\n1 1 0 2\n2 1 2 2\n"
UNIQUE_BY_GIVENS = AMBIGUOUS + "placed: r2c1-r3c1 r2c3-r3c3\n"
GIVENS = {((1, 0), (2, 0)), ((1, 2), (2, 2))}
SAVED_BY_1_1 = Path(__file__).parents[1] / "books" / "contradicting"
VERDICTS = ["none", "unique", "multiple"]


def printed(run, text):
    """The warnings, the words beside the puzzle, its dominoes, and those of its answer."""
    result = run("print", "-", "-o", "a.pdf", input=text)
    front, back = read_pdf(Path("a.pdf"))
    [puzzle], [answer] = front.grids(), back.answers()
    warnings = result.stderr.replace("wrote a.pdf\n", "")
    return warnings, front.text, set(puzzle.dominoes), set(answer.dominoes)


def page_data(path):
    [data] = re.findall(r'type="application/json"[^>]*>(.*?)</script>', path.read_text(), re.DOTALL)
    return json.loads(data)["puzzles"][0]


def test_a_wrong_domino_is_not_printed(run):
    warnings, words, drawn, _ = printed(run, WRONG)
    assert "printed without them" in warnings and "Hard" in words and not drawn


def test_a_grid_that_its_dominoes_make_unique_is_printed_as_unique(run):
    warnings, words, drawn, answer = printed(run, UNIQUE_BY_GIVENS)
    assert not warnings and "Easy" in words and drawn == GIVENS <= answer


@pytest.mark.parametrize("text", [AMBIGUOUS, ".0#.\n.##.\n####\n####"], ids=["grid", "figure"])
def test_givens_that_leave_one_solution_give_a_level_and_no_warning(run, text):
    result = run("print", "-", "-o", "a.svg", "--givens", 5, input=text)
    assert "warning" not in result.stderr and "Easy" in svg_texts(Path("a.svg").read_text())
    assert "more than one" in run("print", "-", "-o", "b.svg", input=text).stderr


def test_grade_and_print_agree_or_grade_says_why_not(run):
    assert "Easy" in printed(run, RIGHT)[1]
    assert "easy" in run("grade", "-", "--from-position", input=RIGHT).output
    afresh = run("grade", "-", input=RIGHT)
    assert "hard" in afresh.stdout and "ignored; --from-position" in afresh.stderr
    spoilt = run("grade", "-", "--from-position", input=WRONG)
    assert spoilt.exit_code == 1 and "no solution from this position" in spoilt.stdout


@pytest.mark.parametrize("command", ["solve", "count", "grade"])
def test_only_ignored_moves_get_a_note(run, command):
    assert "its moves are ignored" in run(command, "-", input=RIGHT).stderr
    assert not run(command, "-", "--from-position", input=RIGHT).stderr
    assert not run(command, "-", input=HARD).stderr


@pytest.mark.parametrize("solver", ["cpsat", "native"])
def test_solve_from_a_position(run, solver):
    def solve(text, *flags):
        return run("solve", "-", "--from-position", "--solver", solver, *flags, input=text)

    assert "unique solution from this position" in solve(UNIQUE_BY_GIVENS).stdout
    assert solve(UNIQUE_BY_GIVENS, "--all").stdout.endswith(
        "1 solution in all from this position\n"
    )
    wrong = solve(WRONG)
    assert wrong.exit_code == 1 and "The 2-0 on r1c1-r1c2 is wrong." in wrong.stdout.replace(
        "0-2", "2-0"
    )
    assert len(json.loads(solve(WRONG, "--json").stdout)["problems"]) == 1
    assert "no solution with the tile set" in solve("0 1 0\n1 0 1\nplaced: r1c1-r1c2").stdout


def test_solutions_from_a_position_differ_only_where_it_leaves_a_choice(run):
    text = dominosa.to_text(dominosa.Puzzle([[0] * 3] * 2, [(0, 0)] * 3, placed="r1c1-r2c1"))
    assert "differ in the 4 cells" in run("solve", "-", "--from-position", input=text).stdout
    assert "differ in the 6 cells" in run("solve", "-", input=text).stdout


def test_solve_writes_a_grid_solved_or_with_its_answer(run):
    [solution] = (tuple(sorted(one)) for one in brute_force(dominosa.parse(HARD)))
    for name in ("a.txt", "a.jsonl"):
        assert run("solve", "-", "-o", name, input=WRONG).stdout.endswith(": unique solution\n")
    assert dominosa.read("a.txt").placed == solution
    assert json.loads(Path("a.jsonl").read_text())["verdict"] == "unique"
    run("solve", "-", "-o", "a.pdf", "--answers", "end", input=WRONG)
    front, back = read_pdf(Path("a.pdf"))
    assert (front.grids()[0].dominoes, back.answers()[0].dominoes) == ((), solution)


def check_examined(entry, fitting, whole, seen):
    """`fitting` are the answers that keep to its moves, and `whole` all of its answers."""
    examined = entry.examined()
    assert examined.is_cleared == (not fitting)
    assert examined.position == (entry.position if fitting else Progress())
    assert examined.verdict == VERDICTS[min(2, len(fitting or whole))]
    assert (examined.level is not None) == (examined.verdict == "unique")
    assert seen(examined.answer) in (fitting or whole)
    assert entry.examined_for_play().position == entry.position


@settings(max_examples=60)
@given(st.data())
def test_any_position_on_a_grid_agrees_with_brute_force(data):
    puzzle = dominosa.parse(AMBIGUOUS)
    cells = [(row, column) for row in range(3) for column in range(4)]
    slots = [(a, b) for a in cells for b in neighbours(a) if a < b and b in cells]
    placed, walls = (data.draw(st.sets(st.sampled_from(slots), max_size=2)) for _ in range(2))
    whole = list(brute_force(puzzle))
    fitting = [one for one in whole if placed <= set(one) and walls.isdisjoint(one)]
    check_examined(Entry(replace(puzzle, placed=placed, walls=walls)), fitting, whole, frozenset)


@settings(max_examples=60)
@given(st.data())
def test_any_position_on_a_figure_agrees_with_brute_force(data):
    figure = squares.Figure(oracle.TINY)
    clues = {figure.squares[0]: 0}
    pin = st.tuples(st.sampled_from(figure.squares), st.integers(0, 2))
    numbers = data.draw(st.sets(pin, max_size=1))
    slots = st.sets(st.sampled_from(sorted(links(figure))), max_size=1)
    placed, walls = data.draw(slots), data.draw(slots)
    whole = oracle.meeting(oracle.TINY, 2, set(clues.items()))
    fitting = [
        (shown, dominoes)
        for shown, dominoes in oracle.meeting(
            oracle.TINY, 2, {*clues.items(), *numbers}, laid=placed
        )
        if walls.isdisjoint(dominoes)
    ]
    moves = Progress(numbers, placed, walls)
    puzzle = squares.CluePuzzle(figure, squares.Conditions(clues), progress=moves)
    check_examined(Entry(puzzle), fitting, whole, lambda one: (one.numbers, one.dominoes))
    for solver in ("cpsat", "native"):
        outcome = dominosa.solve(puzzle, solver, from_position=True)
        assert outcome.verdict == VERDICTS[min(2, len(fitting))]
    assert dominosa.grade(puzzle, from_position=True).verdict == outcome.verdict


def test_a_wall_can_make_a_clue_puzzle_unique():
    puzzle = next(one for one in squares.clue_puzzles(count=6, seed=5) if one.clues.dominoes)
    numbered = squares.Conditions(zip(puzzle.figure.squares, puzzle.answer.numbers, strict=True))
    loose = squares.CluePuzzle(puzzle.figure, numbered)
    assert Entry(loose).examined().verdict == "multiple"
    walls = set(links(puzzle.figure)) - set(puzzle.answer.dominoes)
    examined = Entry(replace(loose, progress=Progress(walls=walls))).examined()
    assert (examined.verdict, examined.answer) == ("unique", puzzle.answer)
    assert examined.item(givens=2).level == examined.level == "easy"


def test_a_challenge_is_printed_with_the_count_and_an_answer_of_its_position():
    [challenge] = squares.challenges(seed=1, conditions=squares.Conditions({(0, 7): 6}))
    other = (challenge.answer.numbers[0] + 1) % 6
    begun = Entry(replace(challenge, progress=Progress({(0, 0): other}))).examined()
    both = squares.Conditions({(0, 7): 6, (0, 0): other})
    assert begun.subject.solutions == squares.count("classic", both, solver="cpsat").solutions
    assert not squares.check(begun.answer, both) and not begun.fault
    spoilt = Entry(replace(challenge, progress=Progress({(0, 6): 5}))).examined()
    assert spoilt.is_cleared and spoilt.subject == challenge


def test_a_written_page_drops_wrong_moves_and_play_keeps_them(run, tmp_path):
    run("print", "-", "-o", "a.html", input=WRONG)
    assert page_data(tmp_path / "a.html")["start"] == []
    played = run("play", "-", "--no-open", input=WRONG)
    assert page_data(Path(played.stdout.strip()))["start"] == ["r1c1-r1c2"]


def test_a_page_knows_the_answers_that_lifting_its_dominoes_allows(run, tmp_path):
    run("print", "-", "-o", "a.html", input=UNIQUE_BY_GIVENS)
    puzzle = page_data(tmp_path / "a.html")
    answers = puzzle["help"]["answers"]
    assert puzzle["level"] and set(puzzle["start"]) <= set(answers[0].split())
    assert len(answers) == len(list(brute_force(dominosa.parse(AMBIGUOUS))))


def saved_puzzles(name):
    lines = Path(f"{name}.puzzles.jsonl").read_text().splitlines()
    return {len(record["grid"]): record for record in map(json.loads, lines)}


@pytest.mark.parametrize("recipe", ["new.toml", SAVED_BY_1_1 / "old.resolved.toml"])
def test_a_book_has_no_puzzle_that_contradicts_its_answer(run, recipe):
    Path("own.txt").write_text(f"{WRONG}\n{UNIQUE_BY_GIVENS}")
    Path("new.toml").write_text(
        'title = "Own"\nprint_on_demand = false\n[[section]]\nfiles = ["own.txt"]\n'
    )
    result = run("book", recipe, "-o", "book.pdf")
    assert result.exit_code == 0 and result.stderr.count("printed without them") == 1
    small, large = saved_puzzles("book")[3], saved_puzzles("book")[4]
    assert "placed" not in large and large["level"] == "hard"
    assert small["verdict"] == "unique" and all(one in small["solution"] for one in small["placed"])
