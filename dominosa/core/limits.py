"""The largest input that is accepted."""

from dominosa.core.errors import InputError, LimitError
from dominosa.core.words import plural

MAX_ORDER = 300
MAX_CELLS = 100_000
MAX_FILE_BYTES = 50_000_000
MAX_NESTING = 20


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
