"""The values in a text of JSON, JSON Lines or nested lists, whatever kind of thing they are."""

import json
import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

from dominosa.core.errors import InputError, LimitError
from dominosa.core.limits import MAX_CELLS, MAX_NESTING
from dominosa.formats.base import numbered_lines

COMMENT = r"(?:#|%|//)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_GAP = rf"(?:\s++|{COMMENT})*+"
# Comments and our own notes are matched too, so that a bracket in one of them is passed over.
_OPENING = re.compile(
    rf"(?P<value>\[{_GAP}[\[({{]|(?<!\w)\({_GAP}[\[(]|\{{{_GAP}(?:[{{}}\"']|\w++\s*+:)|\[\s*+\])"
    rf"|^[^\w\n\[({{]*+(?i:title)\s*+:[^\n]*+|{COMMENT}",
    re.MULTILINE,
)
_BARE_NUMBERS = re.compile(r"^[ \t,;\[]*+[0-9][0-9 \t,;\]]*+$", re.MULTILINE)
_STRAY_LINE = re.compile(r"(?!\s*+(?:[#%{]|//))(?:.*[\]}]|[\s,]*+[0-9][0-9\s,]*+)\s*+$")
_ONLY_BRACKETS = (bytes.maketrans(b"{}", b"[]"), bytes(set(range(256)) - set(b"[]{}")))
_GRID_END = re.compile(r"[\])]\s*+,?\s*+[\])]|[{}]")
_LONGEST_GRID = 30 * MAX_CELLS


def is_nested(head: str) -> bool:
    start = _next_opening(head, 0) if any(bracket in head for bracket in "[({") else None
    return start is not None and not _has_rows(head[:start])


def json_values(text: str) -> Iterator[tuple[int, Any]]:
    """Each value with the line on which it starts. An InputError stands in for a bad one."""
    is_line_by_line = _is_line_by_line(text)
    for line, part in _filled_lines(text, 0) if is_line_by_line else [(1, text)]:
        try:
            if is_line_by_line and _STRAY_LINE.match(part) and _next_opening(part, 0) is None:
                raise InputError(f"line {line} is not a whole JSON object or list of rows")
            yield from _values(part, line)
        except InputError as error:
            yield line, error


def _values(text: str, first_line: int) -> Iterator[tuple[int, Any]]:
    """What stands between values is a name or a title."""
    _check_list_lengths(text)
    line, counted, position, is_json = first_line, 0, 0, True
    while True:
        start = _next_opening(text, position)
        if _has_rows(text[position:start]):
            raise InputError(
                "rows of numbers stand outside the brackets; keep to one format a file"
            )
        if start is None:
            return
        line, counted = line + text.count("\n", counted, start), start
        if is_json:
            try:
                value, position = _DECODER.raw_decode(text, start)
                _check_nesting(text[start:position])
            except (ValueError, RecursionError):  # it is read loosely, which also tells the fault
                is_json = False
        if not is_json:
            from dominosa.formats.guess.brackets import read_loosely

            value, position = read_loosely(text, start, first_line)
        yield line, value


def _is_line_by_line(text: str) -> bool:
    """Whether each line stands alone, so that one bad line need not spoil the rest."""
    start = _next_opening(text, 0) or 0
    first, *others = [line for _, line in islice(_filled_lines(text, start), 3)] or ["["]
    if first[0] == "[":
        return all(_is_whole(line.strip()) for line in [first, *others[:1]])
    is_cut_off = not first.rstrip().endswith(("[", "{")) and any(map(_is_whole, others))
    return is_cut_off or _is_whole(first.rstrip())


def _filled_lines(text: str, start: int) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in numbered_lines(text, start) if line.strip())


def _is_whole(line: str) -> bool:
    is_list = line.endswith("]]") and line.count("[") == line.count("]")
    return is_list or (line.startswith("{") and line.endswith("}"))


def _next_opening(text: str, position: int) -> int | None:
    while match := _OPENING.search(text, position):
        if match["value"]:
            return match.start()
        position = match.end()
    return None


def _has_rows(text: str) -> bool:
    """Whether the text has more lines of bare numbers than a header would."""
    return "\n" in text and len(list(islice(_BARE_NUMBERS.finditer(text), 2))) == 2


def json_object(pairs: list[tuple[Any, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        twice = next(key for key, after in pairwise(keys) if key == after)
        raise InputError(f"the key {twice[:40]!r} is given twice")
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=json_object)


def _check_list_lengths(text: str) -> None:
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


def _check_nesting(document: str) -> None:
    if document.count("[") + document.count("{") <= MAX_NESTING:
        return
    brackets = re.sub(STRING, "", document).encode(errors="replace").translate(*_ONLY_BRACKETS)
    for _ in range(MAX_NESTING):
        if not (brackets := brackets.replace(b"[]", b"")):
            return
    raise nesting_error()


def nesting_error() -> LimitError:
    return LimitError(f"the lists are nested past the limit of {MAX_NESTING} deep")
