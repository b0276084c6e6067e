import json
import subprocess
import sys
from pathlib import Path

import pdfplumber
import pytest

from dominosa.squares.named import ATLAS_FILE
from tests.squares import oracle

TINY = "\n".join(oracle.TINY)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def assert_solved(record, **conditions):
    oracle.assert_right(record["figure"], record["grid"], record["solution"], **conditions)


def test_count_with_no_arguments_explains_the_classic_figure(run):
    result = run("squares", "count")
    lines = [line.split(maxsplit=2) for line in result.stdout.splitlines()[1:]]
    assert result.exit_code == 0
    assert [line[:2] for line in lines if len(line) == 3] == [
        ["solutions", "342,720"],
        ["arrangements", "685,440"],
        ["patterns", "372,960"],
        ["distinct", "34"],
    ]


@pytest.mark.parametrize(
    ("args", "arrangements", "distinct"),
    [
        (["--pin", "r1c8=6"], 97_920, None),
        (["classic", "--off-rim", 0], 40_320, None),
        (["--rows", "5,4,5"], 524_160, 26),
        (["--pin", "r1c1=1", "--pin", "r2c2=2"], 0, None),
        (["-"], 6, 1),
    ],
)
def test_count_as_json(run, args, arrangements, distinct):
    result = run("squares", "count", "--solver", "native", "--json", *args, input=TINY)
    [record] = records(result)
    assert result.exit_code == (0 if arrangements else 1)
    assert (record["arrangements"], record["distinct"]) == (arrangements, distinct)
    assert record["exact"] is True


@pytest.mark.parametrize(
    "args",
    [["count"], ["solve"], ["solve", "--all"], ["generate"], ["figures"], ["figures", "--census"]],
)
def test_running_out_of_time_is_status_3(run, args):
    result = run("squares", *args, "--time-limit", 0)
    assert result.exit_code == 3
    assert "the time limit ran out" in result.output


@pytest.mark.parametrize("args", [["solve"], ["solve", "--all"], ["generate"]])
def test_an_impossible_figure_is_status_1_and_writes_nothing(run, args, tmp_path):
    assert run("squares", *args, "--rows", "7,7", "-o", "out.pdf").exit_code == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("count --rows 4,4", "rows 4,4: the figure has 8 squares"),
        ("count --rows 4;4", "cannot read --rows"),
        ("count 5,4,5", "write --rows 5,4,5"),
        ("count clasic", "the named figures are classic"),
        ("count classic --rows 5,4,5", "not both"),
        ("count --pin r1c1", "like r1c8=6"),
        ("count --pin r3c1=1", "no cell r3c1"),
        ("solve --off-rim 7", "the numbers 0 to 6"),
        ("solve -o out.doc", "cannot tell the format"),
        ("solve --pips", "--pips is for drawings"),
        ("generate --seed 1 --pin r1c1=7", "--pins: r1c1 cannot show 7"),
        ("generate --seed 1 --off-rim x", "--off-rim: write numbers"),
        ("generate --challenge --extra-clues 1", "does not go with"),
        ("generate grand --seed 1 --full-size -o out.pdf", "error: grand:"),
        ("figures --census --count 2", "--count does not go with --census"),
        ("figures --max-rows 3", "--max-rows needs --census"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, args, message):
    result = run("squares", *args.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr and result.stderr.count("\n") == 1


def test_a_bad_figure_in_a_file_does_not_stop_the_others(run):
    result = run("squares", "count", "-", "--json", input=f"{TINY}\n\n##\n\n{TINY}")
    assert (result.exit_code, len(records(result))) == (2, 2)
    assert "standard input #2: the outline does not split" in result.stderr


def test_solve_meets_the_conditions(run):
    [record] = records(run("squares", "solve", "--pin", "r1c8=6", "--off-rim", 0, "--json"))
    assert_solved(record, pins=[((0, 7), 6)], off_rim=[0])
    assert record["verdict"] == "multiple"
    assert run("squares", "solve").stdout != run("squares", "solve", "--seed", 1).stdout


def test_solve_a_large_figure(run):
    [record] = records(run("squares", "solve", "--rows", "7,6,7,6,7", "--json"))
    assert_solved(record)


def test_solve_lists_the_different_layouts(run):
    listed = records(run("squares", "solve", "--all", "--json"))
    assert len(listed) == 34
    assert records(run("squares", "solve", "--limit", 2, "--json")) == listed[:2]
    assert run("squares", "solve", "--all").stdout.endswith(": 34 essentially different layouts\n")


@pytest.mark.parametrize(
    ("rows", "verdict", "status", "strict_status"),
    [
        (".0#. .##. 1### ####", "unique", 0, 0),
        (".0#. .##. #### ####", "multiple", 0, 1),
        (".0#. .##. 0### ####", "none", 1, 1),
    ],
)
def test_the_verdict_on_a_typed_puzzle(run, rows, verdict, status, strict_status):
    text = "\n".join(rows.split())
    result = run("squares", "solve", "-", input=text)
    assert result.exit_code == status and f"standard input: {verdict}:" in result.stdout
    assert ("[" in result.stdout) == (verdict == "multiple")
    strict = run("squares", "solve", "-", "--require-unique", "--json", input=text)
    assert (strict.exit_code, records(strict)[0]["verdict"]) == (strict_status, verdict)


@pytest.mark.parametrize("name", ["made.txt", "made.json", "made.jsonl"])
def test_generated_files_solve_to_their_answers(run, name):
    made = records(run("squares", "generate", "--count", 2, "--seed", 1, "--json", "-o", name))
    solved = records(run("squares", "solve", name, "--json"))
    assert [record["verdict"] for record in solved] == ["unique", "unique"]
    assert [record["solution"] for record in solved] == [record["solution"] for record in made]
    assert "is also an input" in run("squares", "solve", name, "-o", name).stderr


def test_a_seed_that_was_not_given_is_reported(run):
    first = run("squares", "generate", "tiny")
    seed = first.stderr.splitlines()[0].removeprefix("seed: ")
    assert run("squares", "generate", "tiny", "--seed", seed).stdout == first.stdout


def test_a_saved_challenge_counts_under_its_conditions(run):
    made = run("squares", "generate", "--challenge", "--off-rim", 0, "--json")
    [counted] = records(run("squares", "count", "-", "--json", input=made.stdout))
    assert counted["solutions"] == records(made)[0]["solutions"] == 20_160


def test_new_figures_read_back_with_the_same_counts(run):
    invent = ["squares", "figures", "--count", 2, "--seed", 1, "--symmetry", "mirror"]
    counted = records(run("squares", "count", "-", "--json", input=run(*invent).stdout))
    for record, counts in zip(records(run(*invent, "--json")), counted, strict=True):
        assert_solved(record)
        assert counts.pop("count") == counts["solutions"]
        assert counts.items() <= record.items()


def test_the_atlas_prints_as_its_file_and_any_command_takes_its_names(run):
    assert run("squares", "figures", "--all").stdout == ATLAS_FILE.read_text()
    filters = ["--holes", "1..", "--within", "8x10", "--solutions", "100,000.."]
    listed = records(run("squares", "figures", "--all", *filters, "--json"))
    assert listed and all(record["solutions"] >= 100_000 for record in listed)
    [counts] = records(run("squares", "count", listed[0]["name"], "--solver", "native", "--json"))
    assert counts.pop("count") == counts["solutions"]
    assert counts.items() <= listed[0].items()


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        ("figures --count 3 --symmetry half-turn", 3, "there are only 2 such new figures"),
        ("figures --all --within 5x5", 1, "0 figures"),
        ("figures --recompute --jobs 1 --time-limit 0", 3, "time limit"),
        ("figures --all --count 2", 2, "--count does not go with --all"),
        ("figures --all --order 10", 2, "--all is only for order 6"),
        ("figures --holes 3..1", 2, "write the lower number first"),
        ("figures --solutions many", 2, "not a range"),
        ("generate --challenge --level easy", 2, "--level does not go with --challenge"),
    ],
)
def test_what_the_atlas_and_the_levels_refuse(run, args, status, words):
    result = run("squares", *args.split())
    assert result.exit_code == status and words in result.stderr


def test_a_level_is_reported_and_a_sheet_has_the_easiest_first(run):
    made = run("squares", "generate", "--level", "medium", "--seed", 1)
    assert made.stderr.startswith("level: medium, score ")
    assert made.stderr[7:].strip() in run("grade", "-", input=made.stdout).stdout
    drawn = run(
        "squares",
        *["generate", "--level", "easy", "--count", "4", "--seed", "1", "--json", "-o", "out.pdf"],
    )
    scores = [record["score"] for record in records(drawn)]
    assert scores == sorted(scores) and scores[0] < scores[-1]
    with pdfplumber.open("out.pdf") as pdf:
        assert pdf.pages[0].extract_text().count("Easy") == 4


def test_hint_and_explain_read_a_players_position(run):
    typed = ".0#.\n.##.\n1###\n####\nnumbers: r4c4=1\n"
    assert "The 1 in the square at r3c3 is wrong." in run("hint", "-", input=typed).stdout
    assert "Solved in" in run("explain", "-", input=typed).stdout
    assert "can still be finished" in run("hint", "-", "--numbers", "r1c2=2", input=TINY).stdout


def test_census(run):
    result = run("squares", "figures", "--census", "--max-rows", 3, "--json")
    assert [(record["name"], record["distinct"]) for record in records(result)] == [
        ("rows 5,4,5", 26)
    ]
    assert run("squares", "figures", "--census", "--max-rows", 2).exit_code == 1


@pytest.mark.parametrize(
    ("args", "pages", "words"),
    [
        ("generate --count 2 --seed 1", 2, "answers"),
        ("generate --challenge --pin r1c8=6 --full-size --paper a3", 2, "97,920"),
        ("figures --census --max-rows 3", 2, "262,080"),
        ("solve --limit 13", 2, "classic"),
        ("solve - --answers end", 2, "Typed"),
    ],
)
def test_sheets(run, args, pages, words):
    typed = "Typed\n.0#.\n.##.\n1###\n####"
    assert run("squares", *args.split(), "-o", "out.pdf", input=typed).exit_code == 0
    with pdfplumber.open("out.pdf") as pdf:
        assert len(pdf.pages) == pages
        assert any(words in page.extract_text() for page in pdf.pages)


@pytest.mark.parametrize(("name", "mark"), [("out.svg", b"<svg"), ("out.png", b"\x89PNG")])
def test_pictures(run, tmp_path, name, mark):
    assert run("squares", "solve", "-o", name).exit_code == 0
    assert mark in (tmp_path / name).read_bytes()[:200]


def test_a_native_count_imports_nothing_heavy():
    script = (
        "import sys; from dominosa.cli.main import main;"
        "main(['squares', 'count', '--solver', 'native'], standalone_mode=False);"
        "print({'ortools', 'reportlab', 'numpy', 'rich'} & set(sys.modules))"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert printed.endswith("set()\n")


def test_a_file_on_standard_input_is_not_replaced(tmp_path):
    (path := tmp_path / "tiny.txt").write_text(TINY)
    command = [sys.executable, "-m", "dominosa", "squares", "solve", "-", "-o", path]
    with path.open() as stream:
        result = subprocess.run(command, stdin=stream, capture_output=True, text=True, check=False)
    assert "is also an input" in result.stderr
    assert path.read_text() == TINY


def test_a_mistyped_subcommand_is_refused_and_numbers_are_still_guarded(run):
    assert "No such command 'cuont'" in run("squares", "cuont").stderr
    assert "not nan" in run("squares", "count", "--time-limit", "nan").stderr


def test_a_batch_that_gives_up_says_how_far_it_got(run):
    result = run("squares", "generate", "tiny", "--challenge", "--count", 999, "-o", "o.jsonl")
    made = len(Path("o.jsonl").read_text().splitlines())
    assert (result.exit_code, f"holds only {made} of the 999 puzzles" in result.stderr) == (3, True)


@pytest.mark.parametrize(
    "args",
    [
        "count classic --pin r1c8=6",
        "count --rows 5,4,5 --off-rim 0 --jobs 1 --json",
        "solve classic --pin r1c8=6 --seed 2",
        "solve tiny --all --json",
        "solve --rows 7,7",
    ],
)
def test_the_presets_answer_as_the_commands_do(run, args):
    general, preset = run(*args.split()), run("squares", *args.split())
    assert general.stdout and general.exit_code in (0, 1)
    assert (general.output, general.exit_code) == (preset.output, preset.exit_code)


def test_a_layout_is_a_grid_unless_it_is_taken_as_its_figure(run):
    run("solve", "tiny", "-o", "layout.jsonl")
    assert run("count", "layout.jsonl").stdout == "layout.jsonl: 1 solution\n"
    refused = run("count", "layout.jsonl", "--off-rim", 0)
    assert refused.exit_code == 2
    assert "--off-rim is for square figures" in refused.stderr and "--as-figure" in refused.stderr
    for command in (["count", "--as-figure"], ["squares", "count"]):
        assert records(run(*command, "layout.jsonl", "--json"))[0]["arrangements"] == 6


def test_a_grid_is_no_figure_and_only_a_figure_may_be_left_out(run):
    result = run("squares", "solve", "-", input="0 0 1\n0 1 1")
    assert result.exit_code == 2 and "not a square figure" in result.stderr
    assert "Missing argument" in run("count").stderr
