"""Measures the figures of docs/benchmarks.md, and prints each beside its target."""

import importlib

import click

from dominosa.bench.reporting import describe_environment

SECTIONS = (
    "generating",
    "solving",
    "counting",
    "large",
    "difficulty",
    "page",
    "commands",
    "reading",
    "pictures",
    "books",
    "figures",
    "large_figures",
    "games",
    "app",
)
_RESULTS = {True: "met", False: "**missed**", None: ""}


@click.command()
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
def main(sections: tuple[str, ...]) -> None:
    """Measure the named sections, or all. Other programs that are not installed are skipped."""
    click.echo(describe_environment())
    for section in sections or SECTIONS:
        heading = section.capitalize().replace("_", " ")
        click.echo(f"\n### {heading}\n\n| what | measured | target | |\n|---|---|---|---|")
        for what, measured, target, met in importlib.import_module(
            f"benchmarks.{section}"
        ).measure():
            click.echo(f"| {what} | {measured} | {target} | {_RESULTS[met]} |")


if __name__ == "__main__":
    main()
