"""`dominosa book`"""

from dataclasses import replace
from typing import Any

import click

from dominosa.books.content import Effort
from dominosa.books.publishing import publish
from dominosa.books.recipe import Recipe, read_recipe
from dominosa.cli.console import CONSOLE, progress
from dominosa.cli.options import jobs_option, time_limit_option
from dominosa.core.deadline import Deadline
from dominosa.render.options import LANG_HELP


@click.command("book")
@click.argument("recipe_file", metavar="[RECIPE.toml]", required=False)
@click.option("-o", "--output", required=True, metavar="OUT.pdf", help="The file to write.")
@click.option("--cover", is_flag=True, help="Also write a wrap-round cover, OUT.cover.pdf.")
@click.option(
    "--exclude",
    multiple=True,
    metavar="FILE",
    help="Keep out the puzzles of an earlier book or of any puzzle file. May be repeated.",
)
@click.option("--title", metavar="TEXT", help="The book's title.")
@click.option("--lang", metavar="CODE|FILE", help=LANG_HELP)
@click.option("--font", type=click.Path(), metavar="FILE", help="A TrueType font to use.")
@click.option("--seed", type=int, help="Another seed gives other puzzles.  [default: 1]")
@jobs_option
@time_limit_option
def command(
    recipe_file: str | None,
    output: str,
    cover: bool,
    exclude: tuple[str, ...],
    jobs: int,
    time_limit: float | None,
    **settings: str | int | None,
) -> None:
    """Make a puzzle book, ready for print on demand.

    Without a recipe it has 120 puzzles from easy to expert. --title, --lang, --font and --seed
    overrule the recipe. The puzzles and a resolved recipe, which prints the same book again, are
    saved beside it.

    \b
    Examples:
      dominosa book -o book.pdf --cover
      dominosa book puzzles/book.toml -o two.pdf --exclude book.pdf
      dominosa book book.resolved.toml -o reprint.pdf
    """
    recipe = read_recipe(recipe_file) if recipe_file else Recipe()
    changes: dict[str, Any] = {key: value for key, value in settings.items() if value is not None}
    recipe = replace(recipe, exclude=(*recipe.exclude, *exclude), **changes)
    publish(recipe, output, Effort(jobs, Deadline(time_limit), CONSOLE, progress), cover)
