"""The `dominosa` command. A subcommand's module is imported only when it is run."""

import sys
from typing import Any

import click

from dominosa import __version__
from dominosa._kernel import is_compiled
from dominosa.cli.console import Status, note, report, say
from dominosa.cli.groups import LazyGroup
from dominosa.cli.process import run as run  # the script of an earlier editable install calls it
from dominosa.core.errors import DominosaError, GaveUpError

# Each is the function `command` in the module of the same name.
_COMMANDS = {
    "generate": "Make new puzzles, on screen or ready to print.",
    "print": "Draw existing puzzles as a sheet or picture.",
    "book": "Make a whole puzzle book.",
    "kit": "Print tiles to cut out, and rules cards for the games.",
    "solve": "Solve puzzles or figures, and tell whether they are unique.",
    "count": "Count the solutions of puzzles or figures exactly.",
    "grade": "Tell how hard puzzles are.",
    "hint": "Point out a mistake, or the next step.",
    "explain": "Walk through a whole solve.",
    "convert": "Write puzzles or figures in another format.",
    "squares": "Count, solve, invent and print square figures.",
    "play": "Play puzzles in the browser, or a game in the terminal.",
    "replay": "Check and show a saved match.",
    "simulate": "Let computer players play each other.",
    "bench": "Time solvers side by side.",
}


class _Commands(LazyGroup):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            status = super().invoke(ctx)
        except DominosaError as error:
            status = report(error)
        except MemoryError:
            status = report(GaveUpError("there is not enough memory for that"))
        except KeyboardInterrupt:
            note("\ninterrupted" if sys.stderr.isatty() else "interrupted")
            status = Status.INTERRUPTED
        ctx.exit(int(status or Status.DONE))


def _show_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        say(f"dominosa {__version__} ({'compiled' if is_compiled() else 'interpreted'} kernel)")
        ctx.exit()


@click.group(
    "dominosa",
    cls=_Commands,
    package="dominosa.cli",
    names=_COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether the kernel is compiled.",
)
def main() -> None:
    """Generate, print, solve and count domino puzzles, and play domino games.

    \b
    Examples:
      dominosa generate --count 12 -o sheet.pdf
      dominosa solve puzzles/classic.txt
      dominosa hint screenshot.png
      dominosa squares count
    """
