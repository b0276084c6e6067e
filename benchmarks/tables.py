"""Tables as Markdown, and their places in docs/benchmarks.md."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

PAGE = Path(__file__).parent.parent / "docs" / "benchmarks.md"
ROW_COLUMNS = ("what", "measured", "target", "result")
"""Those of a `timing.Row`."""

Cells = Sequence[str | bool | None]
"""One figure in each. True and False say whether a target is met."""

_RESULTS = {True: "met", False: "**missed**", None: ""}


class Table(NamedTuple):
    """A section yields this before the table's rows. The page has it after `<!-- name -->`."""

    name: str
    columns: Sequence[str] = ROW_COLUMNS


def markdown_lines(measured: Iterable[Table | Cells], section: str) -> Iterator[tuple[str, str]]:
    """Each line as it comes, after the name of its table. That is at first the section's."""
    table = None
    for item in measured:
        if isinstance(item, Table) or table is None:
            table = item if isinstance(item, Table) else Table(section)
            yield table.name, _line(table.columns)
            yield table.name, "|---" * len(table.columns) + "|"
        if not isinstance(item, Table):
            assert len(item) == len(table.columns), item
            yield table.name, _line(item)


def _line(cells: Cells) -> str:
    texts = (cell if isinstance(cell, str) else _RESULTS[cell] for cell in cells)
    return "|" + "".join(f" {text} |" if text else " |" for text in texts)


def with_table(page: str, name: str, lines: Sequence[str]) -> str:
    """The page with these lines in place of its table of that name, if it has one."""
    marker = f"<!-- {name} -->\n"
    table = "".join(f"{line}\n" for line in lines)
    return re.sub(rf"{re.escape(marker)}(\|.*\n)*", lambda _: marker + table, page)
