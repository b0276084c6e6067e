"""`/solve`: read a puzzle, judge it, and play or print it.

Nothing is kept between requests. Each brings its puzzle, as text or as JSON.
"""

from base64 import b64encode
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Request, Response

from dominosa.actions.publish import render
from dominosa.actions.read import read_word, to_solve
from dominosa.actions.solve import count_entry, solve_entry
from dominosa.core.errors import InputError, NoSolutionError, TimeLimitError, located
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Language, Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Verdict
from dominosa.core.wording import load_language
from dominosa.formats.base import EntryOrError, ReadOptions, parse_size
from dominosa.formats.reading import scan
from dominosa.grids.corrections import Correction
from dominosa.kinds import Entry, Search
from dominosa.page import hint_data, page_data
from dominosa.render.options import Sheet
from dominosa.render.pagination import FitError, with_remedies
from dominosa.render.sheets import style_of
from dominosa.web.pages import download, language_of, page, worded
from dominosa.web.puzzles import (
    MOST_ROWS,
    SECONDS,
    check_size,
    entry_in,
    picture_of,
    picture_of_layout,
)
from dominosa.web.safety import MOST
from dominosa.web.work import LONG, QUICK, work

router = APIRouter()

_SECONDS_TO_COUNT = 2
_LONGEST_WORD = 200
_PDF = Path("dominosa.pdf")
_LARGEST_PAPER = "a3"


@router.get("/solve")
async def solve(request: Request) -> Response:
    return page(request, "solve", ["level", "editor"], most=MOST_ROWS)


@router.post("/_/solve/read")
async def read(request: Request, tiles: str = "", size: str = "", encoding: str = "") -> Any:
    data = await request.body()
    lane = LONG if data.startswith(b"%PDF") else QUICK  # it may be a whole scanned book
    return await work(request, _read, data, tiles, size, encoding, language_of(request), lane=lane)


@router.post("/_/solve/judge")
async def judge(request: Request) -> Any:
    return await work(request, _judge, await request.body(), language_of(request))


@router.post("/_/solve/play")
async def play(request: Request) -> Any:
    return await work(request, _playable, await request.body(), language_of(request))


@router.post("/_/solve/hint")
async def hint(request: Request) -> Any:
    return await work(request, _hint, await request.body(), language_of(request))


@router.post("/_/solve/print")
async def print_(request: Request, paper: str = "a4") -> Response:
    """The header X-Note tells, URI-encoded, if the moves were left out."""
    lang = language_of(request)
    sheet = Sheet(lang=lang, paper=paper)
    pdf, is_cleared = await work(request, _printed, await request.body(), sheet)
    answer = download(_PDF.name, pdf)
    if is_cleared:
        answer.headers["X-Note"] = quote(load_language(lang).say("printed.your_moves"))
    return answer


def _read(data: bytes, tiles: str, size: str, encoding: str, lang: str) -> dict[str, object]:
    with located(NamedOption("tiles")):
        tile_set = TileSet.parse(tiles) if tiles else None
    with located(NamedOption("size")):
        stated = ReadOptions(tile_set, parse_size(size) if size else None, encoding or None)
    word = data[:_LONGEST_WORD].decode(errors="replace").strip()
    named = (len(data) < _LONGEST_WORD and read_word(word, stated)) or scan(data, "", stated)
    drafts = [_draft(found, lang) for _, found in islice(named, MOST["count"])]
    return {"drafts": drafts, "isCut": next(named, None) is not None}


def _draft(found: EntryOrError, lang: str) -> dict[str, object]:
    """What the editor starts from: see static/solve/transcript.js."""
    draft: dict[str, object] = {}
    if seen := getattr(found, "picture", None):
        draft = {
            "grid": seen.grid,
            "placed": seen.placed,
            "doubtfulCells": seen.doubtful_cells,
            "doubtfulSlots": seen.doubtful_slots,
            "photo": f"data:image/jpeg;base64,{b64encode(seen.image).decode()}",
        }
        if other := seen.other_reading:
            draft["otherReading"] = {
                "seen": other.seen,
                "meant": other.meant,
                "tiles": str(other.tiles),
            }
    if isinstance(found, InputError):
        return draft or _unread(found, lang)
    entry = to_solve(found)
    try:
        check_size(entry)
    except InputError as error:
        return _unread(error, lang)
    if isinstance(entry.subject, Puzzle):
        draft["tiles"] = str(entry.subject.tiles)
        if not seen:
            draft["notes"] = [worded(doubt, load_language(lang))[0] for doubt in found.doubts]
        return draft | entry.kind.to_json(entry.subject)
    item = entry.item()
    return {"text": entry.to_text(), "title": item.title, "picture": picture_of(item.board)}


def _unread(error: InputError, lang: str) -> dict[str, object]:
    sentence, field = worded(error.message, load_language(lang))
    return {"error": sentence, "field": field}


def _judge(data: bytes, lang: str) -> dict[str, object]:
    entry, language = entry_in(data), load_language(lang)
    report = solve_entry(entry, Search(time_limit=SECONDS), compare=False)
    found = report.found
    facts: dict[str, object] = {"verdict": found.verdict}
    if layout := getattr(found, "layout", None):
        facts["answer"] = picture_of_layout(layout)
    elif board := Entry(entry.subject, getattr(found, "solution", None)).item().answer:
        facts["answer"] = picture_of(board)
    if found.verdict is Verdict.UNIQUE:
        with suppress(TimeLimitError):
            facts["level"] = entry.kind.grade(entry.subject, Search(time_limit=SECONDS)).level
    if found.verdict is Verdict.MULTIPLE:
        count = count_entry(entry, Search(time_limit=_SECONDS_TO_COUNT))
        facts |= {"count": str(max(2, count.solutions)), "isExact": count.exact}
        facts["problems"] = [language.say("solve.usually_one")] if entry.kind.is_grid else []
    if diagnosis := report.diagnosis:
        facts["problems"] = [worded(problem, language)[0] for problem in diagnosis.problems]
        facts["corrections"] = [_correction(each, language) for each in diagnosis.corrections]
        facts["hasAllCorrections"] = diagnosis.complete
    return facts


def _correction(correction: Correction, language: Language) -> dict[str, object]:
    return {
        "text": language.tell(correction.text),
        "changes": correction.changes,
        "isUnique": correction.verdict is Verdict.UNIQUE,
    }


def _playable(data: bytes, lang: str) -> dict[str, Any]:
    entry = entry_in(data).examined_for_play(SECONDS)
    return page_data([entry], Sheet(lang=lang), with_help=False)


def _hint(data: bytes, lang: str) -> list[dict[str, object]]:
    entry = entry_in(data)
    try:
        return hint_data(entry.kind.hint(entry.subject, SECONDS), lang)
    except (NoSolutionError, TimeLimitError) as error:
        key = "play.unsolvable" if isinstance(error, NoSolutionError) else "play.unknown"
        return [{"text": load_language(lang).say(key), "gives": []}]


def _printed(data: bytes, sheet: Sheet) -> tuple[bytes, bool]:
    """The PDF, and whether it is without the moves."""
    entry = entry_in(data).examined(SECONDS)
    with located(NamedOption("title")):
        style_of(sheet).label(entry.item().title, 1, bold=True)
    if pdf := _pdf_if_legible(entry, sheet):
        return pdf, entry.is_cleared
    # The paper is all that this screen lets a visitor choose, so no other advice would help.
    if _pdf_if_legible(entry, replace(sheet, paper=_LARGEST_PAPER)):
        larger = NamedOption("paper", _LARGEST_PAPER)
        raise InputError(with_remedies(Phrase("solve.too_large_for_paper"), [larger]))
    raise InputError(Phrase("solve.too_large_to_print"))


def _pdf_if_legible(entry: Entry, sheet: Sheet) -> bytes | None:
    """The checklist of tiles gives way to a large grid."""
    for attempt in (sheet, replace(sheet, checklist=False)):
        with suppress(FitError):
            return render([entry], _PDF, attempt)[_PDF].data
    return None
