"""`dominosa book`"""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from dominosa.actions.archives import unpack_book
from dominosa.books.content import Resources
from dominosa.books.publishing import publish
from dominosa.books.recipe import Recipe
from dominosa.books.recipe_file import read_recipe
from dominosa.cli.console import CONSOLE
from dominosa.cli.options import flags, given_flags, jobs_option, time_limit_option
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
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
) -> None:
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
    if recipe_file and recipe_file.lower().endswith(".zip"):
        recipe_file = str(unpack_book(Path(recipe_file), CONSOLE))
    recipe = read_recipe(recipe_file) if recipe_file else Recipe()
    changes = {key: settings[key] for key in given_flags() if key in settings}
    recipe = replace(recipe, exclude=(*recipe.exclude, *exclude), **changes)
    try:
        publish(recipe, Path(output), Resources(jobs, Deadline(time_limit), CONSOLE), cover)
    except InputError as error:  # an option that it names, such as `tiles`, is a key and no flag
        raise InputError(str(error).replace("`", "")) from None
