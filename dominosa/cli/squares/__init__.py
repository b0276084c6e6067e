"""`dominosa squares`"""

import click

from dominosa.cli.groups import LazyGroup


@click.group(
    "squares", cls=LazyGroup, package=__name__, names=("count", "figures", "generate", "solve")
)
def command() -> None:
    """Count, solve, invent and print square figures.

    A figure is an outline that a whole set of tiles must fill so that it shows 2x2 squares of
    four equal numbers.

    \b
    Examples:
      dominosa squares count
      dominosa squares solve --rows 5,4,5
      dominosa squares generate --count 6 -o squares.pdf
    """
