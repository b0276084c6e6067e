"""One check on every number that any command is given."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import click

_MOST_DIGITS = 18  # so that it fits the machine's integers
_UNBOUNDED = ("seed",)

_Callback = Callable[[click.Context, click.Parameter, Any], Any]


def guard_numbers(command: click.Command) -> click.Command:
    """Make a command refuse `nan`, and numbers too large to mean anything."""
    for parameter in command.params:
        is_number = isinstance(
            parameter.type, click.types.IntParamType | click.types.FloatParamType
        )
        if is_number and parameter.name not in _UNBOUNDED:
            parameter.callback = partial(_checked, parameter.callback)
    return command


def _checked(
    then: _Callback | None, context: click.Context, parameter: click.Parameter, value: Any
) -> Any:
    for number in value if isinstance(value, tuple) else [value]:
        if isinstance(number, int) and abs(number) >= 10**_MOST_DIGITS:
            raise click.BadParameter(f"it may have at most {_MOST_DIGITS} digits")
        if isinstance(number, float) and math.isnan(number):
            raise click.BadParameter("nan is not a number")
    return then(context, parameter, value) if then else value
