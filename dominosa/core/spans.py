"""Ranges of whole numbers as a user writes them."""

import re
import sys

from dominosa.core.errors import InputError

_NUMBER = r"\s*([0-9]{1,15}|[0-9]{1,3}(?:,[0-9]{3}){1,4})?\s*"
_SPAN = re.compile(rf"{_NUMBER}(?:(\.\.){_NUMBER})?")


def parse_span(text: str) -> range:
    """`3`, `3..5`, `3..` or `..5`. Both ends are included."""
    match = _SPAN.fullmatch(text[:60])
    if not match or not (match[1] or match[3]) or len(text) > 60:
        raise InputError(f"{text[:40]!r} is not a range; write it like 3..5, 3.., ..5 or 3")
    low, high = match[1] or "0", (match[3] or str(sys.maxsize - 1)) if match[2] else match[1]
    span = range(int(low.replace(",", "")), int(high.replace(",", "")) + 1)
    if not span:
        raise InputError(f"the range {text} is empty; write the lower number first")
    return span
