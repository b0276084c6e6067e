"""The HTML of a page, with its scripts and styles joined into one each."""

import html
import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from dominosa.core.cells import Cell, parse_cell
from dominosa.page.data import PuzzleData
from dominosa.squares.figure import square_cells

FOLDER = Path(__file__).parent
"""It holds `scripts` and `styles`, which can be served as they are: see scripts/mount.js."""
STYLES = ("styles/dominosa.css", "styles/page.css")

_IMPORT = re.compile(r'^(?:import \{[^}]*\} from|@import) "([\w./]+)";$', re.MULTILINE)
_UNNEEDED = re.compile(r"/\*.*?\*/|^ *//[^\n]*|^export |^ +", re.MULTILINE | re.DOTALL)
_DATA = re.compile(r'<script id="data" type="application/json">(.*?)</script>')


def playable_document(data: Mapping[str, Any], stills: str, head: str = "") -> str:
    """A page that holds all its scripts and styles."""
    return document(
        data,
        data["words"],
        stills,
        head=f"{head}<style>{joined(*STYLES)}</style>",
        script=f'<script type="module">{joined("scripts/main.js")}</script>',
    )


def document(
    data: Mapping[str, Any], words: Mapping[str, str], stills: str, *, head: str, script: str
) -> str:
    """`stills` is the HTML that is shown where scripts do not run."""
    template = (FOLDER / "page.html").read_text("utf-8")
    return template.format(
        language=html.escape(words["play.language"]),
        title=html.escape(data["title"]),
        notice=html.escape(words["play.no_script"]),
        stills=stills,
        data=as_json(data),
        head=head,
        script=script,
    )


def data_in(page: str) -> Any:
    """What `document` wrote in. It raises ValueError for any other text."""
    found = _DATA.search(page)
    return json.loads(found[1] if found else "")


def as_json(value: object) -> str:
    """No text in it can end its element."""
    text = json.dumps(value, ensure_ascii=False, check_circular=False, separators=(",", ":"))
    return text.replace("<", "\\u003c")


def encoded(text: str) -> bytes:
    """A title may hold half a character."""
    return text.encode(errors="replace")


def still(puzzle: PuzzleData) -> str:
    """A puzzle as a table, for where scripts do not run. A drawing would be 30 times the size."""
    numbers = {(row, column): number for row, column, number in puzzle["cells"]}
    classes = dict.fromkeys(numbers, "")
    for row, column in puzzle["squares"]:
        classes[row, column] = "square"
    for row, column in puzzle.get("tinted", ()):
        classes[row, column] = "tinted"
    for mark in puzzle["start"] + puzzle["clues"] + puzzle["givens"]:
        first, sign, rest = re.split(r"(\W)", mark)
        if sign == "=":
            numbers |= dict.fromkeys(square_cells(parse_cell(first)), rest)
        elif sign == "-":
            is_level = parse_cell(first)[0] == parse_cell(rest)[0]
            classes[parse_cell(first)] += " level" if is_level else " upright"

    def entry(cell: Cell) -> str:
        name = classes.get(cell, "hole")
        tag = f'<td class="{name}">' if name else "<td>"
        number = numbers.get(cell)
        return tag if number is None else f"{tag}{number}"

    rows, columns = (range(1 + max(places)) for places in zip(*numbers, strict=True))
    table = "".join("<tr>" + "".join(entry((row, at)) for at in columns) for row in rows)
    name = filter(None, (puzzle["day"] or str(puzzle["number"]), puzzle["title"]))
    heading = html.escape(" \N{MIDDLE DOT} ".join(name))
    task = html.escape(f"{puzzle['goal']} {puzzle['caption']}")
    return f"<h2>{heading}</h2><p>{task}</p><table>{table}</table>\n"


@cache
def joined(*names: str) -> str:
    """Scripts or styles, each after all that it imports, without comments or indentation.

    The scripts end up in one scope, so no name may occur twice.
    """
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        source = path.read_text("utf-8")
        for name in _IMPORT.findall(source):
            if (imported := (path.parent / name).resolve()) not in sources:
                add(imported)
        sources[path] = _UNNEEDED.sub("", _IMPORT.sub("", source))

    for name in names:
        add(FOLDER / name)
    return re.sub(r"\s*\n\s*", "\n", "\n".join(sources.values()))
