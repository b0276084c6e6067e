"""The benchmarks and their page fit each other. Nothing is timed."""

import importlib
import re

import click

from benchmarks import commands
from benchmarks.__main__ import ONLY_BY_NAME, USUAL
from benchmarks.tables import PAGE, Table, markdown_lines, with_table
from dominosa.cli.main import main


def tables_of(section):
    module = importlib.import_module(f"benchmarks.{section}")
    return [one for one in vars(module).values() if isinstance(one, Table)] or [Table(section)]


def test_the_page_has_a_place_for_each_table():
    sections = [*USUAL, *ONLY_BY_NAME]
    names = [table.name for section in sections for table in tables_of(section)]
    assert sorted(re.findall(r"^<!-- (.*) -->$", PAGE.read_text("utf-8"), re.M)) == sorted(names)


def test_every_command_is_measured():
    measured = {command.words.split()[0] for command in commands.COMMANDS}
    assert set(main.list_commands(click.Context(main))) - measured == {"app"}  # it has its own


def test_a_measured_table_replaces_only_its_own():
    measured = [("a", "1 s", "under 2 s", True), Table("other", ["x", "y"]), (r"\1", False)]
    lines = list(markdown_lines(measured, "first"))
    assert [name for name, _ in lines] == ["first"] * 3 + ["other"] * 3
    page = "<!-- first -->\n| old |\n\nText\n\n<!-- other -->\n| old |\n|---|\n\nEnd\n"
    assert with_table(page, "other", [line for _, line in lines[3:]]) == (
        "<!-- first -->\n| old |\n\nText\n\n"
        "<!-- other -->\n| x | y |\n|---|---|\n| \\1 | **missed** |\n\nEnd\n"
    )
