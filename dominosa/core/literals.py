"""Nested values: JSON, and the looser lists that Python, numpy and Prolog print."""

import json
import re
from contextlib import suppress
from itertools import pairwise
from typing import Any

from dominosa.core.errors import InputError, LimitError, error_at
from dominosa.core.limits import MAX_CELLS, MAX_NESTING

COMMENT = r"(?:#|%|//)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_TOKEN = re.compile(
    rf"(?:[\s,\ufeff\u200b]++|{COMMENT})*+(?:(?P<open>[\[({{])|(?P<close>[\])}}])|(?P<string>{_STRING})"
    r"|'(?P<quoted>[^'\n]*+)'|(?:np\.\w++\()(?P<scalar>[\w.]++)\)|(?P<word>[\w.+-]++)|(?P<colon>:)|(?P<other>.|\Z))"
)
_STRINGS = re.compile(_STRING)
_ONLY_BRACKETS = (bytes.maketrans(b"{}", b"[]"), bytes(set(range(256)) - set(b"[]{}")))
_GRID_END = re.compile(r"[\])]\s*+,?\s*+[\])]|[{}]")
_LONGEST_GRID = 30 * MAX_CELLS
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_CONSTANTS = {
    "null": None,
    "None": None,
    "true": True,
    "True": True,
    "false": False,
    "False": False,
}


def _object(pairs: list[tuple[Any, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        twice = next(key for key, after in pairwise(keys) if key == after)
        raise InputError(f"the key {twice[:40]!r} is given twice")
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def check_list_lengths(text: str) -> None:
    """Refuse a list of rows with far too many cells before any memory is spent on it."""
    if text.count(",") <= 2 * MAX_CELLS:
        return
    start = 0
    while start < len(text):
        match = _GRID_END.search(text, start, start + _LONGEST_GRID)
        end = match.end() if match else start + _LONGEST_GRID
        if text.count(",", start, end) > 2 * MAX_CELLS:
            raise LimitError(f"a grid is past the limit of {MAX_CELLS:,} cells")
        start = end


def read_value(
    text: str, start: int, first_line: int = 1, is_json: bool = True
) -> tuple[Any, int, bool]:
    """The list or object that opens at `start`, where it ends, and whether it was strict JSON."""
    if is_json:
        with suppress(ValueError, RecursionError):  # the loose reader reads it, or tells why not
            value, end = _DECODER.raw_decode(text, start)
            _check_nesting(text[start:end])
            return value, end, True
    return *_read_loosely(text, start, first_line), False


def _check_nesting(document: str) -> None:
    if document.count("[") + document.count("{") <= MAX_NESTING:
        return
    brackets = _STRINGS.sub("", document).encode(errors="replace").translate(*_ONLY_BRACKETS)
    for _ in range(MAX_NESTING):
        if not (brackets := brackets.replace(b"[]", b"")):
            return
    raise _nesting_error()


def _nesting_error() -> LimitError:
    return LimitError(f"the lists are nested past the limit of {MAX_NESTING} deep")


def _read_loosely(text: str, start: int, first_line: int) -> tuple[Any, int]:
    """Commas are optional, strings may have single quotes or none, and there may be comments."""
    stack: list[tuple[str, list[Any]]] = []
    for token in _TOKEN.finditer(text, start):
        kind = token.lastgroup or ""
        word = token[kind]
        try:
            if kind == "open":
                stack.append((_CLOSERS[word], []))
                if len(stack) > MAX_NESTING:
                    raise _nesting_error()
            elif kind == "close" and word == stack[-1][0]:
                items = stack.pop()[1]
                value = _as_object(items) if word == "}" else items
                if not stack:
                    return value, token.end()
                stack[-1][1].append(value)
            elif kind in ("close", "other") or (kind == "colon" and stack[-1][0] != "}"):
                found = repr(word) if word else "the end"
                raise InputError(f"found {found} where a value or {stack[-1][0]!r} should be")
            else:
                stack[-1][1].append(_scalar(kind, word))
                if len(stack[-1][1]) > 3 * MAX_CELLS:
                    raise LimitError(f"a grid is past the limit of {MAX_CELLS:,} cells")
        except InputError as error:
            position = token.start(kind) if word else token.start()
            line = first_line + text.count("\n", 0, position)
            column = position - text.rfind("\n", 0, position)
            raise error_at(f"line {line}, column {column}", error) from None
    raise AssertionError("the last token is the end of the text")


def _scalar(kind: str, word: str) -> Any:
    if kind == "colon":
        return ...
    if kind == "string":
        try:
            return json.loads(word, strict=False)
        except ValueError:
            raise InputError("a string has a bad escape") from None
    if kind == "quoted":
        return word
    if word in _CONSTANTS:
        return _CONSTANTS[word]
    if re.fullmatch(r"-?[0-9]{1,20}(\.[0-9]*)?", word):
        return float(word) if "." in word else int(word)
    return word


def _as_object(items: list[Any]) -> dict[str, Any] | list[Any]:
    """Braces hold `key: value` pairs or, as in C and Mathematica, a list."""
    if ... not in items:
        return items or {}
    keys, colons, values = items[0::3], items[1::3], items[2::3]
    if (
        len(items) % 3
        or ... in values
        or colons.count(...) < len(keys)
        or not all(isinstance(key, str) for key in keys)
    ):
        raise InputError('an object holds pairs like "key": value')
    return _object(list(zip(keys, values, strict=True)))
