"""The examples of the README, the manual and every `--help` are true."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

import dominosa
from dominosa._kernel import is_compiled
from dominosa.cli.main import main
from tests.oracle import PUZZLES

ROOT = PUZZLES.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def commands(group=main, path=()):
    """Every command and group, each with the words that call it."""
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield (*path, name), command
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))


@each_page
def test_examples(page, run):
    shutil.copytree(PUZZLES, "puzzles")
    for block in blocks(page, "console"):
        for line, expected in re.findall(r"^\$ dominosa (.*)\n((?:[^$].*\n|\n)*)", block, re.M):
            if line.startswith(("book ", "bench ")) and not is_compiled():
                continue  # a whole book or suite would take minutes
            result = run(*shlex.split(line))
            assert result.exit_code in ((0, 1) if expected else (0,)), result.output
            is_same = doctest.OutputChecker().check_output(
                expected, result.stdout, doctest.ELLIPSIS
            )
            assert is_same or not expected, f"dominosa {line}\n{result.stdout}"
    source = "\n".join(blocks(page, "pycon"))
    session = doctest.DocTestParser().get_doctest(source, {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed == 0


@each_page
def test_links(page):
    link = r'(?:\]\(|<img src=")(?!http)([^)#"]*)#?([^)"]*)'
    for target, anchor in re.findall(link, page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings
            ]


def test_every_help_has_examples_with_real_flags_and_files(run):
    for path, command in commands():
        text = run(*path, "--help").stdout
        examples = re.findall(rf"^ +dominosa {' '.join(path)}\b(.*)", text, re.M)
        assert examples, path
        if not isinstance(command, click.Group):
            flags = {
                flag for option in command.params for flag in option.opts + option.secondary_opts
            }
            assert set(re.findall(r" (--?[a-z][a-z-]*)", " ".join(examples))) <= flags
        for name in re.findall(r"puzzles/\S+", text):
            assert (ROOT / name).exists()


@pytest.mark.parametrize(
    ("module", "page"),
    [
        (dominosa, "api"),
        (dominosa.squares, "squares"),
        (dominosa.games, "games"),
        (dominosa.bench, "bench"),
    ],
)
def test_all_that_is_public_is_documented(module, page):
    text = Path(ROOT, "docs", f"{page}.md").read_text("utf-8")
    assert [name for name in module.__all__ if not re.search(rf"\b{name}\b", text)] == []
    assert all(getattr(module, name).__name__ for name in module.__all__)


def test_the_grid_in_the_readme_stands_beside_its_solution(run):
    lines = blocks(ROOT / "README.md", "text")[0].splitlines()
    middle = lines[0].index("┌")
    grid = "\n".join(line[:middle] for line in lines[1::2])
    verdict, *drawn = run("solve", "-", input=grid).stdout.splitlines()
    assert "unique" in verdict
    assert drawn == [line[middle:] for line in lines]


def test_every_technique_has_its_own_example():
    text = (ROOT / "docs" / "techniques.md").read_text("utf-8")
    for technique in dominosa.Technique:
        assert f"[{technique}]" in text.split(f"### {technique}\n")[1].split("\n#")[0]
