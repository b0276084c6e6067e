"""The page: one HTML file in which puzzles are played.

Python writes in all that takes thought: the answers, and every step of the explanation. The
scripts only choose among them.
"""

import html
import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.limits import check_givens
from dominosa.core.options import changed_options
from dominosa.core.phrases import load_language
from dominosa.kinds import Entry
from dominosa.page.data import page_data
from dominosa.page.help import hint_data
from dominosa.render.items import Item
from dominosa.render.options import Sheet

__all__ = ["FOLDER", "hint_data", "page_data", "to_html"]

FOLDER = Path(__file__).parent
"""It holds `scripts` and `styles`, which can be served as they are: see scripts/mount.js."""
_IMPORT = re.compile(r'^(?:import \{[^}]*\} from|@import) "([\w./]+)";$', re.MULTILINE)
_UNNEEDED = re.compile(r"/\*.*?\*/|^ *//[^\n]*|^export |^ +", re.MULTILINE | re.DOTALL)
_HEEDED = {
    *("title", "rules", "checklist", "answers", "givens", "pips", "lang"),
    *("first_number", "start_date", "every"),
}


def to_html(entries: Sequence[Entry], sheet: Sheet, deadline: Deadline | None = None) -> str:
    """The page of some examined entries."""
    language = load_language(sheet.lang)
    facts = page_data(entries, sheet, deadline)
    data = json.dumps(facts, ensure_ascii=False, separators=(",", ":"))
    parts = {
        "title": html.escape(facts["title"]),
        "style": f"<style>{_joined('styles/dominosa.css', 'styles/page.css')}</style>",
        "still": html.escape(language.say("play.no_script")),
        "data": data.replace("<", "\\u003c"),  # so that no text can end its element
        "script": f'<script type="module">{_joined("scripts/main.js")}</script>',
    }
    page = re.sub(
        r"\{([\w.]+)\}",
        lambda gap: parts.get(gap[1]) or html.escape(language.say(gap[1])),
        (FOLDER / "page.html").read_text("utf-8"),
    )
    return page.encode(errors="replace").decode()  # a title may hold half a character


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
