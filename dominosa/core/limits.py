"""The limits on what is accepted: sizes, givens and versions of a format."""

import re

from dominosa.core.errors import InputError, LimitError
from dominosa.core.words import plural

MAX_ORDER = 300
MAX_CELLS = 100_000
MAX_FILE_BYTES = 50_000_000
MAX_NESTING = 20

_VERSION = re.compile(r"([1-9][0-9]{0,8})(?:\.0)?")


def check_order(order: int) -> None:
    if order > MAX_ORDER:
        raise LimitError(f"the number {order} is past the limit: the highest order is {MAX_ORDER}")


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise LimitError(f"{cells:,} cells are past the limit of {MAX_CELLS:,}")


def check_givens(dominoes: int, count: int) -> None:
    if not hasattr(count, "__index__") or count < 0:
        raise InputError(f"the number of givens cannot be {count!r}")
    if count >= dominoes:
        raise InputError(
            f"{plural(count, 'given')} would leave nothing to solve in a puzzle of "
            f"{plural(dominoes, 'tile')}; give at most {dominoes - 1}"
        )


def check_version(version: object, newest: int) -> None:
    match = _VERSION.fullmatch(str(version))
    if not match:
        raise InputError(f"{version!r:.40} is not a version; it must be a whole number from 1")
    if int(match[1]) > newest:
        raise InputError(
            f"this is version {match[1]} of the format, but this program reads up to version "
            f"{newest}; upgrade dominosa"
        )
