"""Checks for the values of a recipe's keys. Each gives the value as the program uses it."""

import re
from collections.abc import Callable, Collection
from typing import Any

from dominosa.books.palettes import COLOURS
from dominosa.core.errors import InputError
from dominosa.core.phrases import is_language_file
from dominosa.core.words import listing
from dominosa.render.shapes import INCH, MM, Size

Check = Callable[[Any], Any]

_NAMED_TRIMS = {
    "a4": Size(210 * MM, 297 * MM),
    "a5": Size(148 * MM, 210 * MM),
    "letter": Size(8.5 * INCH, 11 * INCH),
}
_TRIM = re.compile(
    r"([0-9]{1,2}(?:\.[0-9]{1,3})?) ?[x\u00d7] ?([0-9]{1,2}(?:\.[0-9]{1,3})?)(?: ?in)?"
)
_SMALLEST_TRIM, _LARGEST_TRIM = Size(4, 6), Size(12, 17)


def _wrong(value: object, wanted: str) -> InputError:
    shown = str(value).lower() if isinstance(value, bool) else f"{value!r:.40}"
    return InputError(f"must be {wanted}, not {shown}")


def text(value: object) -> str:
    if not isinstance(value, str):
        raise _wrong(value, "text in quotes")
    return value


def switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise _wrong(value, "true or false, without quotes")
    return value


def integer(value: object) -> int:
    if type(value) is not int:
        raise _wrong(value, "a whole number")
    return value


def whole(least: int, most: int) -> Check:
    def check(value: object) -> int:
        if type(value) is not int or not least <= value <= most:
            raise _wrong(value, f"a whole number from {least} to {most}")
        return value

    return check


def inches(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 2:
        raise _wrong(value, "a number of inches from 0 to 2")
    return value


def one_of(choices: Collection[Any]) -> Check:
    def check(value: object) -> object:
        for choice in choices:
            is_word = isinstance(value, str) and isinstance(choice, str)
            if str(value).lower() == str(choice) and (is_word or type(value) is type(choice)):
                return choice
        raise _wrong(value, listing(map(str, choices), "or"))

    return check


def file_name(value: object) -> str:
    if "\0" in (name := text(value)):
        raise InputError("a file's name cannot hold the character NUL")
    return name


def language(value: object) -> str:
    """A code, or else the name of a file."""
    name = file_name(value)
    return name if is_language_file(name) else name.lower()


def colour(value: object) -> str:
    name = text(value).lower()
    if name not in COLOURS and not re.fullmatch("#[0-9a-f]{6}", name):
        raise _wrong(value, f'{", ".join(COLOURS)}, or a code such as "#0b5963"')
    return name


def file_names(value: object) -> tuple[str, ...]:
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) and name for name in names):
        raise _wrong(value, 'a list of file names, such as ["one.txt", "two.txt"]')
    return tuple(map(file_name, names))


def span(value: object) -> tuple[int, int]:
    match value:
        case [int(first), int(last)] if 1 <= first <= last:
            return first, last
    raise _wrong(value, "a first and a last number, such as [1, 30]")


def trim(value: object) -> str:
    trim_size(name := text(value))
    return name


def trim_size(name: str) -> Size:
    if name.lower() in _NAMED_TRIMS:
        return _NAMED_TRIMS[name.lower()]
    if match := _TRIM.fullmatch(name.lower().strip()):
        size = Size(float(match[1]), float(match[2]))
        bounds = zip(_SMALLEST_TRIM, size, _LARGEST_TRIM, strict=True)
        if all(least <= side <= most for least, side, most in bounds):
            return Size(size.width * INCH, size.height * INCH)
    raise _wrong(name, 'inches from "4x6" to "12x17", or "a4", "a5" or "letter"')


def isbn(value: object) -> str:
    """An ISBN-13 as it was typed, once its check digit is seen to be right."""
    typed = text(value).strip()
    digits = re.sub(r"[- ]", "", typed)
    if typed and not re.fullmatch(r"97[89][0-9]{10}", digits):
        raise _wrong(value, "13 digits that start with 978 or 979")
    if sum(int(digit) * (3 if index % 2 else 1) for index, digit in enumerate(digits)) % 10:
        raise InputError(f"the check digit of {typed} is wrong; look for a mistyped digit")
    return typed
