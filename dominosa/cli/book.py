"""`dominosa book`"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from dominosa.actions.archives import unpack_book
from dominosa.books.content import Resources
from dominosa.books.publishing import publish
from dominosa.books.recipe import Recipe
from dominosa.books.recipe_file import as_recipe_key, read_recipe
from dominosa.cli.console import CONSOLE, Status, report, warn
from dominosa.cli.options import flags, given_flags, jobs_option, time_limit_option
from dominosa.core.deadline import Deadline
from dominosa.core.errors import DominosaError
from dominosa.core.options import options_of


@click.command("book")
@click.argument("recipe_file", metavar="[RECIPE.toml|BOOK.zip]", required=False)
@click.option("-o", "--output", required=True, metavar="OUT.pdf", help="The file to write.")
@click.option("--cover", is_flag=True, help="Also write a wrap-round cover, OUT.cover.pdf.")
@click.option(
    "--exclude",
    multiple=True,
    metavar="FILE",
    help=f"{options_of(Recipe)['exclude'].help} May be repeated.",
)
@flags(Recipe, "title", "lang", "font", "seed")
@jobs_option
@time_limit_option
def command(
    recipe_file: str | None,
    output: str,
    cover: bool,
    exclude: tuple[str, ...],
    jobs: int,
    time_limit: float | None,
    **settings: Any,
) -> Status:
    """Make a puzzle book, ready for print on demand.

    Without a recipe it has 120 puzzles from easy to expert. --title, --lang, --font and --seed
    overrule the recipe. The puzzles and a resolved recipe, which prints the same book again, are
    saved beside it. A ZIP from the app is first unpacked into a new folder.

    \b
    Examples:
      dominosa book -o book.pdf --cover
      dominosa book puzzles/book.toml -o two.pdf --exclude book.pdf
      dominosa book book.resolved.toml -o reprint.pdf
    """
    changes = {key: settings[key] for key in given_flags() if key in settings}
    # A message names an option as a recipe's key here, since few of them are flags.
    listener = CONSOLE._replace(warn=partial(warn, word_option=as_recipe_key))
    try:
        recipe = _recipe_in(recipe_file)
        recipe = replace(recipe, exclude=(*recipe.exclude, *exclude), **changes)
        publish(recipe, Path(output), Resources(jobs, Deadline(time_limit), listener), cover)
    except DominosaError as error:
        return report(error, word_option=as_recipe_key)
    return Status.DONE


def _recipe_in(name: str | None) -> Recipe:
    if name is None:
        return Recipe()
    if name.lower().endswith(".zip"):
        return read_recipe(unpack_book(Path(name), CONSOLE))
    return read_recipe(name)
