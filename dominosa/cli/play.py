"""`dominosa play`: a match in the terminal."""

from typing import Any

import click

from dominosa.cli.console import Status
from dominosa.cli.options import seed_option
from dominosa.cli.table.options import GAME
from dominosa.cli.table.playing import match_options, play_match


@click.command("play")
@click.argument("game", type=GAME, required=False, metavar="GAME")
@match_options
@seed_option
def command(game: str | None, seed: int | None, **match: Any) -> Status | None:
    """Play a match of beginners, hungarian, italian, french or pairs.

    The match is saved as it goes, so you can leave at any time and resume it.

    \b
    Examples:
      dominosa play beginners
      dominosa play italian --players Ann,Bob,montecarlo --target 70
      dominosa play --resume beginners-1.json
    """
    return play_match(game, seed, **match)
