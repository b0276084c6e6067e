"""The limits on what is accepted: sizes, givens and versions of a format."""

import re

from dominosa.core.errors import InputError, LimitError
from dominosa.core.messages import about
from dominosa.core.phrases import Number, Phrase

MAX_ORDER = 300
MAX_CELLS = 100_000
MAX_FILE_BYTES = 50_000_000
MAX_NESTING = 20

_VERSION = re.compile(r"([1-9][0-9]{0,8})(?:\.0)?")


def check_order(order: int) -> None:
    if order > MAX_ORDER:
        raise LimitError(Phrase("limit.order", order=order, most=MAX_ORDER))


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise LimitError(Phrase("limit.cells", count=cells, most=Number(MAX_CELLS)))


def check_givens(dominoes: int, count: int) -> None:
    if not hasattr(count, "__index__") or count < 0:
        raise InputError(f"the number of givens cannot be {count!r}")
    if count >= dominoes:
        fault = Phrase("limit.givens", count=count, tiles=dominoes, most=dominoes - 1)
        raise InputError(about("givens", fault))


def check_version(version: object, newest: int) -> None:
    match = _VERSION.fullmatch(str(version))
    if not match:
        raise InputError(f"{version!r:.40} is not a version; it must be a whole number from 1")
    if int(match[1]) > newest:
        raise InputError(Phrase("limit.version", version=match[1], newest=newest))
