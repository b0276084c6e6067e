"""`dominosa play`: puzzles in the browser, or a match in the terminal."""

import shlex
import subprocess
import sys
from pathlib import Path

import click

from dominosa.cli.console import Status, say, warn
from dominosa.cli.options import flags, given_flags, options_as, seed_option
from dominosa.cli.table import Screen, TerminalSession, pips_option
from dominosa.core.errors import InputError
from dominosa.core.phrases import Phrase
from dominosa.core.progress import Listener
from dominosa.core.verdicts import Level
from dominosa.core.wording import load_language
from dominosa.core.words import listing
from dominosa.games.match import Match, MatchOptions, new_match
from dominosa.games.records import read_match, write_match, write_new
from dominosa.games.rules import RULES
from dominosa.render.options import Sheet

_OWN_OPTIONS = {
    "dominosa": {"order", "level", "count", "seed", "lang", "pips", "no_open"},
    "squares": {"level", "count", "seed", "lang", "pips", "no_open"},
}
_FILE_OPTIONS = {"lang", "pips", "no_open"}
_RESUME_OPTIONS = {"resume", "save", "rules", "pips", "lang"}
_MATCH_OPTIONS = {"players", "target", "deals", "seed", *_RESUME_OPTIONS}
_FILE = click.Path(path_type=Path)


@click.command("play", epilog=f"GAME is {listing(RULES, 'or')}.")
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
@flags(Sheet, "lang")
@click.option("--no-open", is_flag=True, help="Write the page, but do not open a browser.")
@options_as("terms", MatchOptions)
@click.option("--save", type=_FILE, metavar="FILE", help="The record.  [default: GAME-1.json, ...]")
@click.option("--resume", type=_FILE, metavar="FILE", help="Go on with a saved match.")
@click.option("--rules", is_flag=True, help="Show the rules instead of playing.")
@pips_option
@seed_option
def command(
    game: str | None,
    order: int | None,
    level: str,
    count: int,
    lang: str,
    no_open: bool,
    terms: MatchOptions,
    save: Path | None,
    resume: Path | None,
    rules: bool,
    pips: bool,
    seed: int | None,
) -> Status | None:
    """Play puzzles in the browser, or a match in the terminal.

    dominosa and squares make new puzzles, and FILE holds your own. They are written to a new HTML
    page in this folder, which works anywhere and keeps your progress.

    A match of a GAME is saved as it goes, so you can leave at any time and resume it.

    \b
    Examples:
      dominosa play dominosa --level hard --count 5
      dominosa play squares --level easy
      dominosa play puzzles/classic.txt --no-open
      dominosa play beginners --lang de
      dominosa play italian --players Ann,Bob,montecarlo --target 70
      dominosa play --resume beginners-1.json
    """
    name, games = (game or "").lower(), ", ".join([*_OWN_OPTIONS, *RULES])
    if game is None and not resume:
        raise click.UsageError(f"name a game ({games}) or a file, or use --resume")
    sheet = Sheet(lang=lang, pips=pips)
    if game is None or name in RULES:
        _allow_only(_MATCH_OPTIONS, "a match")
        match = _resumed(resume, name) if resume else new_match(name, terms, seed, Listener(warn))
        screen = Screen(match, load_language(lang), pips)
        if rules:
            screen.show_rules()
            return Status.DONE
        return _play(screen, save or resume)

    from dominosa.cli import browsing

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
    for name, flag in given_flags().items():
        if name not in {"game", *names}:
            raise click.UsageError(f"{flag} does not go with {what}")


def _resumed(path: Path, game: str) -> Match:
    _allow_only(_RESUME_OPTIONS, "a resumed match, which keeps its players, target, deals and seed")
    match = read_match(path)
    if game and game != match.game:
        raise InputError(f"{path} is a match of {match.game}, not {game}")
    if match.over:
        raise InputError(f"{path}: the match is over; `dominosa replay` shows it")
    return match


def _play(screen: Screen, path: Path | None) -> Status:
    match = screen.match
    if path:
        write_match(match, path)
    session = TerminalSession(screen, path or write_new(match, Path()))
    status = Status.DONE
    try:
        session.play()
    except KeyboardInterrupt:
        say()
        status = Status.INTERRUPTED
    screen.tell(Phrase("prompt.saved_over" if match.over else "prompt.saved"))
    say(f"  dominosa {'replay' if match.over else 'play --resume'} {_quoted(session.path)}")
    return status


def _quoted(path: Path) -> str:
    """As the user would type it in a command."""
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(str(path))
