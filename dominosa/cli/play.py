"""`dominosa play`: puzzles in the browser, or a match in the terminal."""

from typing import Any

import click
from click.core import ParameterSource

from dominosa.cli.console import Status
from dominosa.cli.options import seed_option
from dominosa.cli.table.options import GAME
from dominosa.cli.table.playing import match_options, play_match
from dominosa.core.phrases import ENGLISH
from dominosa.core.verdicts import Level
from dominosa.render.options import LANG_HELP, Sheet

_OWN_OPTIONS = {
    "dominosa": {"order", "level", "count", "seed", "lang", "pips", "no_open"},
    "squares": {"level", "count", "seed", "lang", "pips", "no_open"},
}
_FILE_OPTIONS = {"lang", "pips", "no_open"}


@click.command("play")
@click.argument("game", required=False, metavar="dominosa|squares|FILE|GAME")
@click.option(
    "--order",
    type=click.IntRange(min=0),
    metavar="N",
    help="The highest number in dominosa; 6 gives 7 rows of 8.  [default: 6]",
)
@click.option(
    "--level",
    type=click.Choice([level.value for level in Level], case_sensitive=False),
    default=Level.MEDIUM.value,
    help="The hardest reasoning needed; in squares, up to hard.  [default: medium]",
)
@click.option(
    "--count", type=click.IntRange(min=1), default=1, metavar="N", help="How many puzzles."
)
@click.option("--lang", default=ENGLISH, metavar="CODE|FILE", help=f"Of the page: {LANG_HELP}")
@click.option("--no-open", is_flag=True, help="Write the page, but do not open a browser.")
@match_options
@seed_option
def command(
    game: str | None,
    order: int | None,
    level: str,
    count: int,
    lang: str,
    no_open: bool,
    seed: int | None,
    **match: Any,
) -> Status | None:
    """Play puzzles in the browser, or a match in the terminal.

    dominosa and squares make new puzzles, and FILE holds your own. They are written to a new HTML
    page in this folder, which works anywhere and keeps your progress.

    GAME is beginners, hungarian, italian, french or pairs. The match is saved as it goes, so you
    can leave at any time and resume it.

    \b
    Examples:
      dominosa play dominosa --level hard --count 5
      dominosa play squares --level easy
      dominosa play puzzles/classic.txt --no-open
      dominosa play beginners
      dominosa play italian --players Ann,Bob,montecarlo --target 70
      dominosa play --resume beginners-1.json
    """
    name, games = game and game.lower(), ", ".join(map(str, [*_OWN_OPTIONS, *GAME.choices]))
    if game is None and not match["resume"]:
        raise click.UsageError(f"name a game ({games}) or a file, or use --resume")
    if game is None or name in GAME.choices:
        _allow_only({"seed", *match}, "a match")
        return play_match(name, seed, **match)

    from dominosa.cli import browsing

    sheet = Sheet(lang=lang, pips=match["pips"])
    if name in _OWN_OPTIONS:
        _allow_only(_OWN_OPTIONS[name], name)
        entries = browsing.new_entries(name, order, level, count, seed)
        status = Status.DONE
    elif browsing.holds_puzzles(game):
        _allow_only(_FILE_OPTIONS, "a file")
        entries, status = browsing.entries_in(game)
    else:
        raise click.UsageError(f"{game!r} is not one of {games}, nor a file")
    if entries:
        browsing.show_page(entries, sheet, opens=not no_open)
    return status


def _allow_only(names: set[str], what: str) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(str(option.name)) is not ParameterSource.DEFAULT
        if is_given and option.name not in {"game", *names}:
            raise click.UsageError(f"{option.opts[0]} does not go with {what}")
