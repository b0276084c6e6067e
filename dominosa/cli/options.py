"""Options that several commands share."""

import random

import click

from dominosa.cli.console import note
from dominosa.core.parallel import core_count

_SEED_RANGE = 10**9

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
time_limit_option = click.option(
    "--time-limit",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help="Give up after this long, with status 3. Each puzzle that is read gets the full time.",
)
seed_option = click.option(
    "--seed", type=int, help="The same seed gives the same result.  [default: a random one]"
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1, max=256),
    default=core_count,
    metavar="N",
    help="Processes to use; the result is the same.  [default: all cores]",
)


def chosen_seed(seed: int | None) -> int:
    """The seed that was given, or a new one, reported so that the run can be repeated."""
    if seed is None:
        seed = random.randrange(_SEED_RANGE)
        note(f"seed: {seed}")
    return seed
