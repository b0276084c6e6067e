"""A group of commands, each of which is imported only when it is wanted."""

import importlib
from collections.abc import Collection
from functools import cache
from typing import Any

import click

from dominosa.cli.numbers import guard_numbers


class LazyGroup(click.Group):
    """Each of the `names` is the function `command` in that module of the `package`."""

    def __init__(self, *, package: str, names: Collection[str], **settings: Any) -> None:
        # click finds "Did you mean ...?" among these stand-ins.
        super().__init__(commands=[click.Command(name) for name in names], **settings)
        self._package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(f"{self._package}.{cmd_name}") if cmd_name in self.commands else None


@cache
def _load(module: str) -> click.Command:
    return guard_numbers(importlib.import_module(module).command)
