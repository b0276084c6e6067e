import json
from collections import Counter
from pathlib import Path

import pypdfium2
import pytest

from tests.marks import slow_if_interpreted

SMALL = "print_on_demand = false\n[[section]]\ncount = 2\norder = 3\nlevel = 'easy'\n"


def saved(name):
    return list(map(json.loads, Path(f"{name}.puzzles.jsonl").read_text().splitlines()))


def page_texts(name):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(name)]


@slow_if_interpreted
def test_a_book_needs_no_other_input(run):
    result = run("book", "-o", "book.pdf", "--jobs", 1)
    assert (result.exit_code, result.stdout) == (0, "")
    pages = len(page_texts("book.pdf"))
    assert result.stderr.splitlines() == [
        "wrote book.pdf, book.puzzles.jsonl, book.resolved.toml",
        f"{pages} pages; the spine is {pages * 0.002252:.3f} in on white paper",
    ]
    levels = Counter(record["level"] for record in saved("book"))
    assert levels == dict.fromkeys(["easy", "medium", "hard", "expert"], 30)
    assert sum(text.count("Answer on page") for text in page_texts("book.pdf")) == 120


def test_flags_overrule_the_recipe(run):
    Path("r.toml").write_text("seed = 5\n" + SMALL)
    run("book", "r.toml", "-o", "a.pdf", "--jobs", 1)
    run(
        "book", "r.toml", "-o", "b.pdf", "--jobs", 1, "--seed", 2, "--lang", "pl", "--title", "Łódź"
    )
    assert saved("a") != saved("b")
    assert "seed = 5" in Path("a.resolved.toml").read_text()
    title, _, contents, *_ = page_texts("b.pdf")
    assert title.startswith("Łódź") and contents.startswith("Spis treści")
    assert 'lang = "pl"' in Path("b.resolved.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("recipe", "arguments", "status", "message"),
    [
        (
            SMALL + "levl = 1",
            [],
            2,
            "r.toml: section 1: there is no key 'levl'; did you mean level?",
        ),
        (SMALL + "givens = 10", [], 2, "r.toml: section 1: givens: "),
        ("[[section]]\nkind = 'squares'\nfigure = 'odd'", [], 2, "section 1: figure: "),
        ("[[section]]\nfiles = 'none.txt'", [], 2, "section 1: files: none.txt: cannot read"),
        (SMALL, ["--exclude", "r.toml"], 2, "does not fix its puzzles"),
        (SMALL, ["--exclude", "old.pdf"], 2, "old.resolved.toml is not beside it"),
        (SMALL, ["--exclude", "old.zip"], 2, "unpack it, and exclude the book.pdf in it"),
        (SMALL, ["--lang", "xx"], 2, "lang: 'xx' is not a language"),
        (SMALL, ["-o", "a.png"], 2, "a book is a PDF"),
        (SMALL, ["--time-limit", 0], 3, "time limit"),
    ],
)
def test_a_failure_is_one_line_and_writes_nothing(run, recipe, arguments, status, message):
    Path("r.toml").write_text(recipe)
    result = run("book", "r.toml", "-o", "a.pdf", "--jobs", 1, *arguments)
    assert result.exit_code == status
    assert message in result.stderr and result.stderr.count("\n") == 1
    assert [path.name for path in Path().iterdir()] == ["r.toml"]


def test_advice_names_the_recipe_s_key_where_the_command_has_no_such_flag(run):
    Path("part.txt").write_text("0 1 2 5\n3 4 6 6\n1 1 2 0\n")
    Path("r.toml").write_text("[[section]]\nfiles = 'part.txt'")
    assert 'give tiles = "0..6 partial"' in run("book", "r.toml", "-o", "a.pdf").stderr
