"""Pages on which puzzles are played: one HTML file, or a site with a file for each puzzle.

Python writes in all that takes thought: the answers, and every step of the explanation. The
scripts choose among them, and fit a step to the position on the board.
"""

import html
import json
import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from dominosa.core.cells import Cell, parse_cell
from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.limits import check_givens
from dominosa.core.messages import NamedOption
from dominosa.core.options import changed_options
from dominosa.core.phrases import Phrase
from dominosa.kinds import Entry
from dominosa.page.data import iso_day, page_data
from dominosa.page.hints import hint_data
from dominosa.render.items import Item
from dominosa.render.options import Sheet
from dominosa.squares.figure import square_cells

__all__ = ["FOLDER", "PAGE_OPTIONS", "hint_data", "page_data", "to_html"]

FOLDER = Path(__file__).parent
"""It holds `scripts` and `styles`, which can be served as they are: see scripts/mount.js."""
_IMPORT = re.compile(r'^(?:import \{[^}]*\} from|@import) "([\w./]+)";$', re.MULTILINE)
_UNNEEDED = re.compile(r"/\*.*?\*/|^ *//[^\n]*|^export |^ +", re.MULTILINE | re.DOTALL)
_STYLES = ("styles/dominosa.css", "styles/page.css")
PAGE_OPTIONS = {
    *("title", "rules", "checklist", "answers", "givens", "pips", "lang"),
    *("first_number", "start_date", "every", "days", "no_level", "until", "split"),
}
"""The options of a `Sheet` that have an effect on a page."""


def to_html(entries: Sequence[Entry], sheet: Sheet, deadline: Deadline | None = None) -> str:
    """The page of some examined entries."""
    head = f"<style>{_joined(*_STYLES)}</style>"
    script = f'<script type="module">{_joined("scripts/main.js")}</script>'
    return _document(page_data(entries, sheet, deadline), head, script)


def _site(data: dict[str, Any], path: Path, sheet: Sheet) -> Iterator[tuple[Path, str, list[int]]]:
    """Only the script, which lists the puzzles, changes when a day is added."""
    (style, script), contents = _shared_names(path), []
    tags = (
        f'<link rel="stylesheet" href="{quote(style.name)}">',
        f'<script src="{quote(script.name)}" charset="utf-8"></script>',
    )
    for index, puzzle in enumerate(data["puzzles"]):
        name = _page_name(path, sheet, index)
        listed = {key: puzzle[key] for key in ("id", "number", "day")}
        contents.append(listed | {"href": quote(name.name)})
        yield name, _document(data | {"puzzles": [puzzle]}, *tags), [index]
    yield style, _joined(*_STYLES), []
    # It is no module, since a browser would not load one from disk.
    code = _joined("scripts/main.js")
    yield script, f'"use strict";\nvar dominosaContents = {_json(contents)};\n{{{code}}}\n', []
    yield path, _document(data | {"puzzles": []}, *tags), []


def _shared_names(path: Path) -> list[Path]:
    """A website may well have an index.css of its own."""
    return [path.with_name(f"{path.stem}-dominosa{suffix}") for suffix in (".css", ".js")]


def _page_name(path: Path, sheet: Sheet, index: int) -> Path:
    ending = iso_day(sheet, index) or (sheet.first_number or 1) + index
    return path.with_stem(f"{path.stem}-{ending}")


def _document(data: dict[str, Any], style: str, script: str) -> str:
    words, template = data["words"], (FOLDER / "page.html").read_text("utf-8")
    page = template.format(
        language=html.escape(words["play.language"]),
        title=html.escape(data["title"]),
        notice=html.escape(words["play.no_script"]),
        stills="".join(map(_still, data["puzzles"])),
        data=_json(data),
        style=style,
        script=script,
    )
    return page.encode(errors="replace").decode()  # a title may hold half a character


def _json(value: object) -> str:
    """No text in it can end its element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _still(puzzle: dict[str, Any]) -> str:
    """A puzzle as a table, for where scripts do not run. A drawing would be 30 times the size."""
    numbers = {(row, column): number for row, column, number in puzzle["cells"]}
    classes = dict.fromkeys(numbers, "") | dict.fromkeys(puzzle["squares"], "square")
    for mark in puzzle["start"] + puzzle["clues"] + puzzle["givens"]:
        first, sign, rest = re.split(r"(\W)", mark)
        if sign == "=":
            numbers |= dict.fromkeys(square_cells(parse_cell(first)), rest)
        elif sign == "-":
            is_level = parse_cell(first)[0] == parse_cell(rest)[0]
            classes[parse_cell(first)] += " level" if is_level else " upright"

    def entry(cell: Cell) -> str:
        name, number = classes.get(cell, "hole"), numbers.get(cell)
        tag = f'<td class="{name}">' if name else "<td>"
        return tag if number is None else f"{tag}{number}"

    rows, columns = (range(1 + max(places)) for places in zip(*numbers, strict=True))
    table = "".join("<tr>" + "".join(entry((row, at)) for at in columns) for row in rows)
    name = filter(None, (puzzle["day"] or str(puzzle["number"]), puzzle["title"]))
    heading = html.escape(" \N{MIDDLE DOT} ".join(name))
    task = html.escape(f"{puzzle['goal']} {puzzle['caption']}")
    return f"<h2>{heading}</h2><p>{task}</p><table>{table}</table>\n"


@cache
def _joined(*names: str) -> str:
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


# The rest is what `actions.publish` asks of a medium.


def check(path: Path, sheet: Sheet, like: Item | None = None) -> None:
    for name in changed_options(sheet):
        if name not in PAGE_OPTIONS:
            raise InputError(Phrase("html.no_effect", option=NamedOption(name)))
    if sheet.answers not in (None, "end", "none"):
        raise InputError(Phrase("html.own_answers", none=NamedOption("answers", "none")))
    if sheet.until and not _released(sheet, 1):
        raise InputError(Phrase("html.before_first_day", until=NamedOption("until")))
    if like is not None and like.answer:
        check_givens(len(like.board.numbers) // 2, sheet.givens)


def likely_names(path: Path, sheet: Sheet, count: int) -> list[Path]:
    if not sheet.split:
        return [path]
    pages = (_page_name(path, sheet, index) for index in _released(sheet, count))
    return [path, *_shared_names(path), *pages]


def family(path: Path) -> re.Pattern[str]:
    return re.compile(re.escape(path.name))


def files(
    entries: Sequence[Entry], path: Path, sheet: Sheet, deadline: Deadline
) -> Iterator[tuple[Path, bytes, Sequence[int]]]:
    places = _released(sheet, len(entries))
    entries = entries[: len(places)]
    if not sheet.split:
        yield path, to_html(entries, sheet, deadline).encode(), places
        return
    for name, text, shown in _site(page_data(entries, sheet, deadline), path, sheet):
        yield name, text.encode(), shown


def _released(sheet: Sheet, count: int) -> list[int]:
    last = str(sheet.until or date.max)[:10]
    return [index for index in range(count) if iso_day(sheet, index) <= last]
