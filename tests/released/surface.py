"""All that a program can rely on, a fact a line.

Run by a release's Python in an empty folder, this prints that release's `version-N.txt`.
"""

import enum
import inspect
import json
import shlex

import click
from click.testing import CliRunner

import dominosa
from dominosa.cli.main import main

MANY, NONE, ONE = "2:000111022122", "1:000001", "2:022021002111"
JSON_COMMANDS = [
    "generate --order 3 --seed 1",
    "generate --order 3 --shuffle --seed 1",
    f"solve {ONE} {MANY} {NONE} --solver native",
    f"count {ONE}",
    f"grade {ONE}",
    f"hint {ONE}",
    f"hint {ONE} --placed r1c1-r1c2",
    f"hint {ONE} --tile 0-2",
    f"hint {NONE}",
    f"explain {ONE}",
    "squares count tiny --solver native",
    "squares solve tiny",
    "squares generate tiny --seed 1",
    "squares generate tiny --challenge --seed 1",
    "squares figures --census --max-rows 3 --order 2",
    "squares figures --seed 1",
    "simulate french --players greedy,random --deals 2 --seed 1 --jobs 1",
    f"bench {ONE} --solver native --task count --repeats 1",
]


def facts():
    for module in (dominosa, dominosa.squares, dominosa.games, dominosa.bench):
        for name in module.__all__:
            yield from _of_value(f"{module.__name__}.{name}", getattr(module, name))
    for path, command in commands():
        yield from _of_command(" ".join(path), command)
    for line in JSON_COMMANDS:
        for record in CliRunner().invoke(main, [*shlex.split(line), "--json"]).stdout.splitlines():
            yield from (f"{line} --json: {key}" for key in _keys(json.loads(record)))


def commands(group=main, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield (*path, name), command
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))


def _of_value(name, value):
    yield name
    if isinstance(value, enum.EnumType):
        yield from (f"{name}.{member.name} = {member.value}" for member in value)
    elif inspect.isfunction(value) or (type(value) is type and not issubclass(value, Exception)):
        yield from _of_arguments(name, value)
    if isinstance(value, type):
        own = [base for base in value.__mro__ if base.__module__.startswith("dominosa")]
        bases = (base.__name__ for base in value.__mro__ if issubclass(base, Exception))
        yield from (f"{name} is a {base}" for base in bases)
        if hasattr(value, "_fields"):
            yield f"{name} unpacks as {', '.join(value._fields)}"
        for member in {
            key for base in own for key in (*vars(base), *inspect.get_annotations(base))
        }:
            if not member.startswith("_"):
                yield f"{name}.{member}"
                if inspect.isfunction(method := getattr(value, member, None)):
                    yield from _of_arguments(f"{name}.{member}", method)


def _of_arguments(name, function):
    """Each fact only grows truer as arguments are added, but for the count of those needed."""
    parameters = inspect.signature(function).parameters.values()
    for place, each in enumerate(parameters):
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            yield f"{name}: argument {place} is {each.name}"
        default = f" = {each.default}" if isinstance(each.default, int | float | str) else ""
        yield f"{name}: takes {each.name}"
        if each.default is not each.empty:
            yield f"{name}: needs no {each.name}{default}"
    needed = sum(each.default is each.empty for each in parameters)
    yield from (f"{name}: needs at most {count}" for count in range(needed, 20))


def _of_command(name, command):
    yield name
    for option in command.params:
        if isinstance(option, click.Option):
            traits = " is a switch" * option.is_flag + " repeats" * option.multiple
            yield from (f"{name} {flag}" for flag in option.opts + option.secondary_opts)
            yield f"{name} {option.opts[-1]}{traits}"


def _keys(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield path + key
            yield from _keys(inner, f"{path}{key}.")
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(inner, path)


if __name__ == "__main__":
    found = dict.fromkeys(sorted(set(facts())))
    for fact in found:
        head, _, count = fact.rpartition("needs at most ")
        if not head or f"{head}needs at most {int(count) - 1}" not in found:
            print(fact)
