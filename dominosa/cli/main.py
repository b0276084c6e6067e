"""The `dominosa` command. A subcommand's module is imported only when it is run."""

import pkgutil
import sys
from typing import Any

import click

from dominosa import __version__
from dominosa._kernel import is_compiled
from dominosa.cli.console import Status, note, report, say
from dominosa.core.errors import DominosaError, GaveUpError

# Each has the `module:function` that runs it, and a line for the help.
_COMMANDS = {
    "app": ("app:command", "Make, solve and play in a browser."),
    "generate": ("generate:command", "Make new puzzles, on screen or ready to print."),
    "print": ("publish:print_command", "Draw existing puzzles as a sheet or picture."),
    "book": ("book:command", "Make a whole puzzle book."),
    "kit": ("kit:command", "Print tiles to cut out, and rules cards for the games."),
    "solve": ("solve:command", "Solve puzzles or figures, and tell whether they are unique."),
    "count": ("count:command", "Count the solutions of puzzles or figures exactly."),
    "grade": ("hints:grade_command", "Tell how hard puzzles are."),
    "hint": ("hints:hint_command", "Point out a mistake, or the next step."),
    "explain": ("hints:explain_command", "Walk through a whole solve."),
    "convert": ("publish:convert_command", "Write puzzles or figures in another format."),
    "squares": ("squares:command", "Count, solve, invent and print square figures."),
    "play": ("play:command", "Play puzzles in the browser, or a game in the terminal."),
    "replay": ("matches:replay_command", "Check and show a saved match."),
    "simulate": ("matches:simulate_command", "Let computer players play each other."),
    "bench": ("bench:command", "Time solvers side by side."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> Any:
        if cmd_name not in _COMMANDS:
            return None
        return pkgutil.resolve_name(f"{__package__}.{_COMMANDS[cmd_name][0]}")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            status = super().invoke(ctx)
        except DominosaError as error:
            status = report(error)
        except MemoryError:
            status = report(GaveUpError("there is not enough memory for that"))
        except BrokenPipeError:  # or click would give the status of "no"
            status = Status.PIPE_CLOSED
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
    commands=[click.Command(name) for name in _COMMANDS],  # for click's "Did you mean ...?"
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
