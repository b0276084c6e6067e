"""Measures the figures of docs/benchmarks.md, and prints them as that page's tables."""

import importlib
import time
from collections import defaultdict

import click

from benchmarks.tables import PAGE, markdown_lines, with_table
from dominosa.bench.reporting import describe_environment
from dominosa.core.files import save

USUAL = (
    "commands",
    "functions",
    "screens",
    "generating",
    "themes",
    "solving",
    "counting",
    "large",
    "difficulty",
    "reading",
    "pictures",
    "page",
    "site",
    "app",
    "figures",
    "games",
)
ONLY_BY_NAME = ("strength", "large_figures", "grand")
"""These take minutes each."""


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice([*USUAL, *ONLY_BY_NAME]))
@click.option("--write", is_flag=True, help="Also put the tables into docs/benchmarks.md.")
def main(sections: tuple[str, ...], write: bool) -> None:
    """Measure the named sections, or the usual ones. A peer that is not installed is skipped."""
    click.echo(describe_environment())
    for section in sections or USUAL:
        start = time.perf_counter()
        tables = _measure(section)
        if write:
            _write(tables)
        click.echo(f"\n{section} took {time.perf_counter() - start:.0f} s", err=True)


def _measure(section: str) -> dict[str, list[str]]:
    tables: dict[str, list[str]] = defaultdict(list)
    measured = importlib.import_module(f"benchmarks.{section}").measure()
    for name, line in markdown_lines(measured, section):
        if name not in tables:
            click.echo(f"\n<!-- {name} -->")
        click.echo(line)
        tables[name].append(line)
    return tables


def _write(tables: dict[str, list[str]]) -> None:
    page = PAGE.read_text("utf-8")
    for name, lines in tables.items():
        page = with_table(page, name, lines)
    save({PAGE: page.encode()}, [])


if __name__ == "__main__":
    main()
