"""The side of `dominosa play` that starts or resumes a match."""

import difflib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from dominosa.cli.console import Status, say, warn
from dominosa.cli.table.narration import tell_rules
from dominosa.cli.table.options import GAME, pips_option, split_players
from dominosa.cli.table.saving import save_under_new_name
from dominosa.cli.table.sitting import LeftTableError, Sitting
from dominosa.core.errors import InputError
from dominosa.core.shell import quoted
from dominosa.games import Match, read_match, write_match
from dominosa.games.players import STRATEGIES
from dominosa.games.rules import rules_for

Command = TypeVar("Command", bound=Callable[..., object])

_FILE = click.Path(path_type=Path)
_OPTIONS = (
    click.option(
        "--players",
        metavar="A,B,...",
        help="Who sits where: random, greedy, montecarlo, or a person's name.  "
        "[default: you,greedy]",
    ),
    click.option(
        "--target",
        type=click.IntRange(min=1),
        metavar="N",
        help="Points that win beginners (100), or the total to hit in italian (50).",
    ),
    click.option(
        "--deals",
        type=click.IntRange(min=1),
        metavar="N",
        help="Deals in the match, except in beginners.  [default: 5 in hungarian, else 1]",
    ),
    click.option(
        "--save", type=_FILE, metavar="FILE", help="The record.  [default: GAME-1.json, ...]"
    ),
    click.option("--resume", type=_FILE, metavar="FILE", help="Go on with a saved match."),
    click.option("--rules", "rules_only", is_flag=True, help="Show the rules instead of playing."),
    pips_option,
)


def match_options(command: Command) -> Command:
    """Give a command the options that `play_match` takes by keyword."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def play_match(
    game: str | None,
    seed: int | None,
    *,
    players: str | None,
    target: int | None,
    deals: int | None,
    save: Path | None,
    resume: Path | None,
    rules_only: bool,
    pips: bool,
) -> Status:
    if resume:
        if any(value is not None for value in (players, target, deals, seed)):
            raise click.UsageError("a resumed match keeps its players, target, deals and seed")
        match = _resumed(resume, game)
    elif game:
        match = Match(game, _seated(game, players), seed=seed, target=target, deals=deals)
    else:
        raise click.UsageError(f"name a game ({', '.join(GAME.choices)}), or use --resume")
    if rules_only:
        tell_rules(match.rules)
        return Status.DONE
    if path := save or resume:
        write_match(match, path)
    return _play(Sitting(match, path or save_under_new_name(match, Path()), pips))


def _resumed(path: Path, game: str | None) -> Match:
    match = read_match(path)
    if game not in (None, match.game):
        raise InputError(f"{path} is a match of {match.game}, not {game}")
    if match.over:
        raise InputError(f"{path}: the match is over; `dominosa replay` shows it")
    return match


def _seated(game: str, players: str | None) -> list[str]:
    if players is None:
        return ["you"] + ["greedy"] * (rules_for(game).players - 1)
    names = split_players(players)
    for name in names:
        near = difflib.get_close_matches(name.lower(), list(STRATEGIES), cutoff=0.8)
        if near and name not in STRATEGIES:
            warn(f"{name} is taken to be a person; the computer player is spelt {near[0]}")
    return names


def _play(sitting: Sitting) -> Status:
    status = Status.DONE
    try:
        sitting.play()
    except LeftTableError:
        pass
    except KeyboardInterrupt:
        say()
        status = Status.INTERRUPTED
    finally:
        sitting.save()
    sitting.hide_hand()
    path = quoted(sitting.path)
    if sitting.match.over:
        say(f"Saved. To see it again:\n  dominosa replay {path}")
    else:
        say(f"Saved. To go on:\n  dominosa play --resume {path}")
    return status
