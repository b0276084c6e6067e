"""Options that several commands share."""

import functools
import sys
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

import click
from click.core import ParameterSource

from dominosa.cli.console import note
from dominosa.core.options import Option, options_of
from dominosa.core.workers import core_count

Decorator = Callable[[Any], Any]

POSITIVE = click.IntRange(1, sys.maxsize)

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
        from dominosa.core.seeds import new_seed

        seed = new_seed()
        note(f"seed: {seed}")
    return seed


class GroupedHelp(click.Command):
    """Its help shows the command's own options first, and then each group under its heading."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups: dict[str, list[tuple[str, str]]] = {"Options": []}
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (record := param.get_help_record(ctx)):
                groups.setdefault(getattr(param, "group", "") or "Options", []).append(record)
        for heading, records in groups.items():
            with formatter.section(heading):
                formatter.write_dl(records)


class _Grouped(click.Option):
    def __init__(self, *args: Any, group: str, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.group = group


def flags(model: type, *names: str, group: str = "") -> Decorator:
    """A flag for each of the named options of a dataclass, or for all of them."""
    declared = options_of(model)

    def add_flags(command: Any) -> Any:
        for name in reversed(names or [*declared]):
            _flag(declared[name], group and (declared[name].group or group))(command)
        return command

    return add_flags


def options_as(parameter: str, model: type, group: str = "") -> Decorator:
    """A flag for each option of a dataclass. The command gets them as one `parameter`."""

    def add_flags(command: Any) -> Any:
        @functools.wraps(command)
        def gathering(**given: Any) -> Any:
            values = model(**{name: given.pop(name) for name in options_of(model)})
            return command(**{parameter: values}, **given)

        return flags(model, group=group)(gathering)

    return add_flags


def _flag(option: Option, group: str) -> Decorator:
    name, default = option.name.replace("_", "-"), option.default
    if option.repeated_as:
        return click.option(
            *dict.fromkeys([f"--{option.repeated_as}", f"--{name}"]),
            option.name,
            cls=_Grouped,
            group=group,
            multiple=True,
            callback=lambda _context, _flag, items: ",".join(items),
            metavar=option.metavar,
            help=f"{option.help} May be repeated.",
        )
    is_switch, can_be_undone = option.type is bool, option.type is bool and default is not False
    shown = option.shown_default or ("" if is_switch else default)
    return click.option(
        f"--{name}/--no-{name}" if can_be_undone else f"--{name}",
        cls=_Grouped,
        group=group,
        default=default,
        help=f"{option.help}  [default: {shown}]" if shown else option.help,
        **{"is_flag": True} if is_switch else _value(option),
    )


def _value(option: Option) -> dict[str, Any]:
    kind: Any = option.type
    metavar = option.metavar
    if option.parse:
        kind = option.parse
    elif option.choices:
        kind = click.Choice(list(option.choices), case_sensitive=False)
    elif kind is date:
        kind, metavar = _day, "YYYY-MM-DD"
    elif kind in (int, float):
        bounded: Any = click.IntRange if kind is int else click.FloatRange
        kind = kind if option.least is None else bounded(option.least, option.most)
        metavar = metavar or "N"
    return {"type": kind, "metavar": metavar}


def _day(text: str) -> date:
    return datetime.strptime(text, "%Y-%m-%d").date()


def given_flags() -> dict[str, str]:
    """The parameters that the user has given, each with its flag."""
    return _given_in(click.get_current_context())


@functools.lru_cache(maxsize=1)  # a command may ask for each of its puzzles
def _given_in(context: click.Context) -> dict[str, str]:
    return {
        str(param.name): param.opts[0]
        for param in context.command.params
        if context.get_parameter_source(str(param.name)) is not ParameterSource.DEFAULT
    }
