"""Options, declared once as the fields of a dataclass.

Flags, recipe keys, the app's forms and their checks all come from that declaration.
"""

import re
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import MISSING, field, fields, replace
from functools import cache
from types import NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Any,
    NamedTuple,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from dominosa.core.errors import InputError, error_at, located
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Listing, Number, Phrase

if TYPE_CHECKING:
    from pydantic import ValidationError

Model = TypeVar("Model")

# By the first word of pydantic's name for an error.
_WANTED = ("string", "int", "float", "bool", "tuple")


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
    file: bool | Callable[[str], bool] = False
    """Whether it names files, or a test of which of its values do."""
    repeated_as: str = ""
    """Of text that lists things with commas: a flag for one of them, which may be repeated."""

    def names_file(self, value: Any) -> bool:
        if isinstance(value, tuple):
            return any(map(self.names_file, value))
        return bool(value) and (self.file(value) if callable(self.file) else self.file)

    def check(self, value: Any) -> None:
        """Refuse a value outside the choices or the range."""
        if value is None:
            return
        named = NamedOption(self.name)
        given = f"{value!r:.40}"
        if self.choices and value not in self.choices:
            choices = Listing(tuple(map(str, self.choices)), "or")
            raise InputError(Phrase("option.choose", option=named, choices=choices, given=given))
        if self.least is None:
            return
        least = Number(self.least)
        if self.most is not None and not self.least <= value <= self.most:
            most = Number(self.most)
            raise InputError(
                Phrase("option.between", option=named, least=least, most=most, given=given)
            )
        if not self.least <= value <= sys.maxsize:
            raise InputError(Phrase("option.at_least", option=named, least=least, given=given))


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


def files_named(values: Any) -> list[str]:
    """The files that its options name."""
    return [
        item
        for name, declared in options_of(values.__class__).items()
        for item in _items_of(getattr(values, name))
        if declared.names_file(item)
    ]


def with_files(values: Model, new_name: Callable[[str], str]) -> Model:
    """A copy with a new name for each file that its options name."""
    model: type = type(values)
    changes = {}
    for name, declared in options_of(model).items():
        value = getattr(values, name)
        if declared.names_file(value):
            with located(NamedOption(name)):
                items = [
                    new_name(one) if declared.names_file(one) else one for one in _items_of(value)
                ]
            changes[name] = tuple(items) if isinstance(value, tuple) else items[0]
    return replace(values, **changes)  # type: ignore[type-var]


def _items_of(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


def check_keys(given: Iterable[str], known: Collection[str]) -> None:
    """Refuse a key that is not known, and suggest a near one."""
    from difflib import get_close_matches

    for key in given:
        if key not in known:
            near = get_close_matches(key.lower(), known, 1)
            if near:
                advice = Phrase("option.near_key", name=near[0])
            else:
                advice = Phrase("option.all_keys", names=", ".join(known))
            raise InputError(Phrase("option.no_key", name=f"{key!r:.40}", advice=advice))


def validated(model: type[Model], given: Mapping[str, Any]) -> Model:
    """The dataclass of values from a file or a form. An error names its key."""
    from pydantic import ValidationError

    declared: type = model
    known, options = [each.name for each in fields(declared)], options_of(declared)
    check_keys(given, known)
    values = dict(given)
    for key in filter(options.__contains__, given):
        with located(NamedOption(key)):
            values[key] = _as_meant(given[key], options[key])
    try:
        made: Model = _adapter(declared).validate_python(values)
    except ValidationError as failure:
        raise _first_fault(failure, known) from None
    return made


def _first_fault(failure: "ValidationError", known: Collection[str]) -> InputError:
    details = failure.errors()[0]
    cause = details.get("ctx", {}).get("error")
    wanted = details["type"].partition("_")[0]
    if isinstance(cause, InputError):
        error = cause
    elif wanted in _WANTED:
        error = InputError(Phrase(f"option.wants_{wanted}", given=f"{details['input']!r:.40}"))
    else:
        error = InputError(details["msg"])
    key = next((part for part in details["loc"] if part in known), None)
    return error_at(NamedOption(str(key)), error) if key else error


def _as_meant(value: Any, declared: Option) -> Any:
    """A choice may be in capitals, and one name stands for a list. Pydantic takes true for 1."""
    if isinstance(value, bool) and declared.type in (int, float):
        raise InputError(Phrase("option.wants_float", given=str(value).lower()))
    if not isinstance(value, str):
        return value
    if declared.parse:
        return declared.parse(value)
    if declared.type == tuple[str, ...]:
        return (value,)
    return value.lower() if value.lower() in declared.choices else value


@cache
def _adapter(model: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(model)


_NUMBER = r"\s*([0-9]{1,15}|[0-9]{1,3}(?:,[0-9]{3}){1,4})?\s*"
_SPAN = re.compile(rf"{_NUMBER}(?:(\.\.){_NUMBER})?")


def parse_span(text: str) -> range:
    """`3`, `3..5`, `3..` or `..5`. Both ends are included."""
    match = _SPAN.fullmatch(text[:60])
    if not match or not (match[1] or match[3]) or len(text) > 60:
        raise InputError(Phrase("option.not_range", text=repr(text[:40])))
    low, high = match[1] or "0", (match[3] or str(sys.maxsize - 1)) if match[2] else match[1]
    span = range(int(low.replace(",", "")), int(high.replace(",", "")) + 1)
    if not span:
        raise InputError(Phrase("option.empty_range", text=text))
    return span
