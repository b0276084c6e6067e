"""Arguments that `play`, `replay` and `simulate` share."""

import click

from dominosa.games.players import STRATEGIES
from dominosa.games.rules import RULES

GAME = click.Choice(list(RULES), case_sensitive=False)

pips_option = click.option("--pips", is_flag=True, help="Draw tiles with pips, not digits.")


def split_players(text: str) -> list[str]:
    """The names in `--players`. A computer player's may be typed in any case."""
    names = [name.strip() for name in text.split(",")]
    return [name.lower() if name.lower() in STRATEGIES else name for name in names]
