"""Options, declared once as the fields of a dataclass.

Flags, recipe keys, the app's forms and their checks all come from that declaration. A message
names an option in backticks, as `tile_mm` or `answers=none`, and each front end words that its way.
"""

import sys
from collections.abc import Callable, Collection, Mapping
from dataclasses import MISSING, field, fields
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from dominosa.core.errors import InputError

Model = TypeVar("Model")


class Option(NamedTuple):
    """`shown_default` says what a default of None stands for. `group` is a heading in the help."""

    name: str
    type: Any
    default: Any
    help: str
    choices: Collection[Any] = ()
    least: float | None = None
    most: float | None = None
    metavar: str | None = None
    shown_default: str = ""
    group: str = ""
    parse: Callable[[str], Any] | None = None
    """Reads the value from text, where its type cannot."""

    def check(self, value: Any) -> None:
        if value is None:
            return
        if self.choices and value not in self.choices:
            allowed = ", ".join(map(str, self.choices))
        elif self.least is not None and not self.least <= value <= (self.most or sys.maxsize):
            allowed = f"{self.least} to {self.most}" if self.most else f"{self.least} up"
        else:
            return
        raise InputError(f"`{self.name}` is {value!r:.40}; choose from {allowed}")


def option(default: Any, help: str, **traits: Any) -> Any:
    """A field of a dataclass. The `traits` are those of `Option`."""
    return field(default=default, metadata={"option": {"help": help, **traits}})


@cache
def options_of(model: type) -> Mapping[str, Option]:
    hints = get_type_hints(model)
    return {
        each.name: Option(
            each.name,
            _first_type(hints[each.name]),
            None if each.default is MISSING else each.default,
            **each.metadata["option"],
        )
        for each in fields(model)
        if "option" in each.metadata
    }


def _first_type(hint: Any) -> Any:
    is_union = get_origin(hint) in (Union, UnionType)
    return next(one for one in get_args(hint) if one is not NoneType) if is_union else hint


def check_options(values: Any) -> None:
    """Refuse a value outside its choices or its range. It is for `__post_init__`."""
    for name, declared in options_of(values.__class__).items():
        declared.check(getattr(values, name))


def changed_options(values: Any) -> list[str]:
    """The names of those that are not at their defaults."""
    declared = options_of(values.__class__)
    return [name for name in declared if getattr(values, name) != declared[name].default]


def validated(model: type[Model], given: Mapping[str, Any]) -> Model:
    """The dataclass of values from a file or a form. An error names its key."""
    from difflib import get_close_matches

    from pydantic import ValidationError

    declared: type = model
    known = [each.name for each in fields(declared)]
    for key in given:
        if key not in known:
            near = "".join(f"; did you mean {one}?" for one in get_close_matches(key, known, 1))
            raise InputError(f"there is no key {key!r:.40}{near}")
    try:
        made: Model = _adapter(declared).validate_python(given)
    except ValidationError as failure:
        error = failure.errors()[0]
        place = "".join(f"{part}: " for part in error["loc"] if part in known)
        raise InputError(f"{place}{error.get('ctx', {}).get('error', error['msg'])}") from None
    return made


@cache
def _adapter(model: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(model)
