"""The page: one HTML file in which puzzles are played.

Python writes in all that takes thought: the answers, and every step of the explanation. The
scripts only choose among them.
"""

import html
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.limits import check_givens
from dominosa.core.options import changed_options
from dominosa.core.phrases import load_language
from dominosa.kinds import Entry
from dominosa.page.data import page_data
from dominosa.render.items import Item
from dominosa.render.options import Sheet

_FOLDER = Path(__file__).parent
_STYLES = ("page", "controls", "lists", "board")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+)\.js";\n', re.MULTILINE)
_HEEDED = {
    *("title", "rules", "checklist", "answers", "givens", "pips", "lang"),
    *("first_number", "start_date", "every"),
}


def to_html(entries: Sequence[Entry], sheet: Sheet, deadline: Deadline | None = None) -> str:
    """The page of some examined entries."""
    language = load_language(sheet.lang)
    title = sheet.title or language.say(f"title.{entries[0].item().genre}")
    facts = page_data(entries, sheet, deadline or Deadline())
    data = json.dumps(facts, ensure_ascii=False, separators=(",", ":"))
    parts = {
        "title": html.escape(title),
        "style": "".join(_read(f"styles/{name}.css") for name in _STYLES),
        "data": data.replace("<", "\\u003c"),  # so that no text can end its element
        "script": "".join(_modules("main", set())),
    }
    page = re.sub(
        r"\{([\w.]+)\}",
        lambda gap: parts.get(gap[1]) or html.escape(language.say(gap[1])),
        _read("page.html"),
    )
    return page.encode(errors="replace").decode()  # a title may hold half a character


def _modules(name: str, seen: set[str]) -> Iterator[str]:
    """A script after all that it imports. They end up in one scope, so no name may occur twice."""
    if name not in seen:
        seen.add(name)
        source = _read(f"scripts/{name}.js")
        for imported in _IMPORT.findall(source):
            yield from _modules(imported, seen)
        yield _IMPORT.sub("", source)


def _read(name: str) -> str:
    return (_FOLDER / name).read_text("utf-8")


# The rest is what `Output` asks of a medium.


def check(path: Path, sheet: Sheet, like: Item | None = None) -> None:
    for name in changed_options(sheet):
        if name not in _HEEDED:
            raise InputError(f"`{name}` has no effect on an HTML page")
    if sheet.answers not in (None, "end", "none"):
        raise InputError("an HTML page holds its own answers, or with `answers=none` has none")
    if like is not None and like.answer:
        check_givens(len(like.board.numbers) // 2, sheet.givens)


def likely_names(path: Path, sheet: Sheet, count: int) -> list[Path]:
    return [path]


def family(path: Path) -> re.Pattern[str]:
    return re.compile(re.escape(path.name))


def files(
    entries: Sequence[Entry], path: Path, sheet: Sheet, deadline: Deadline
) -> Iterator[tuple[Path, bytes, Sequence[int]]]:
    yield path, to_html(entries, sheet, deadline).encode(), range(len(entries))
