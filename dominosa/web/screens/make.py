"""`/make` and `/sheet.pdf`. Sheets, series, pages to play and the kit."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response, UploadFile

from dominosa.actions.archives import zipped
from dominosa.actions.generate import easiest_first, generate
from dominosa.actions.kit import PARTS, render_kit
from dominosa.actions.publish import medium_of, render
from dominosa.core.options import options_of
from dominosa.core.phrases import Phrase
from dominosa.core.wording import load_language
from dominosa.grids.requests import NewGrids
from dominosa.kinds import Entry
from dominosa.page import PAGE_OPTIONS, page_data
from dominosa.render.options import Sheet
from dominosa.squares.kind import NewFigures
from dominosa.web.forms import (
    Files,
    named_outlines,
    uploaded,
    write_uploads,
)
from dominosa.web.make_jobs import KIT_OPTIONS, OWN_OPTIONS, Job, Kit, job_of
from dominosa.web.pages import download, language_of, page, worded
from dominosa.web.work import FRESH, LISTENER, LONG, QUICK, work

router = APIRouter()

_MOST_PREVIEWED = 12


@router.get("/make")
async def make(request: Request) -> Response:
    models = {"sheet": Sheet, "grids": NewGrids, "figures": NewFigures}
    declared = {name: options_of(model) for name, model in models.items()}
    uses = {"page": PAGE_OPTIONS, "kit": KIT_OPTIONS}
    context: dict[str, Any] = {"own": OWN_OPTIONS, "uses": uses, "parts": PARTS, **declared}
    return page(
        request,
        "make",
        ["label", "choice", "theme", "shape_name"],
        outlines=named_outlines(),
        **context,
    )


@router.get("/sheet.pdf")
async def sheet(request: Request) -> Response:
    query = {**request.query_params, "what": "sheet", "format": "pdf"}
    query.pop("draft", None)  # so that the query of /make works here as it stands
    job = job_of(query, {})
    return download(*await work(request, _download, job, {}, lane=LONG))


@router.post("/_/make/download")
async def made(request: Request, font: UploadFile | None = None) -> Response:
    files = await uploaded(filter(None, [font]))
    job = job_of(request.query_params, files)
    return download(*await work(request, _download, job, files, lane=LONG))


@router.post("/_/make/preview")
async def preview(request: Request, font: UploadFile | None = None) -> Any:
    files = await uploaded(filter(None, [font]))
    job = job_of(request.query_params, files)
    return await work(
        request, _preview, job, files, language_of(request), lane=FRESH if files else QUICK
    )


# The rest runs in a worker.


def _download(job: Job, font: Files) -> tuple[str, bytes]:
    """One file, or a ZIP of several."""
    write_uploads(font)
    files = _drawn(job, _made(job)[0])
    if len(files) > 1:
        return f"{job.path.stem}.zip", zipped(files)
    [(path, data)] = files.items()
    return path.name, data


def _preview(job: Job, font: Files, lang: str) -> dict[str, Any]:
    """The first puzzles' pages as SVG, or the board of a page that is played."""
    write_uploads(font)
    content, sheet, path, command = job
    notes: list[str] = []
    if not isinstance(content, Kit) and content.count > _MOST_PREVIEWED:
        notes.append(Phrase("make.only_first", shown=_MOST_PREVIEWED, count=content.count))
        content = replace(content, count=_MOST_PREVIEWED)
    if isinstance(content, NewGrids):
        content = replace(content, no_verify=True)  # the download checks the same puzzles again
    entries, warnings = _made(job._replace(content=content))
    said = [worded(text, load_language(lang)).sentence for text in (*notes, *warnings)]
    if path.suffix == ".html":
        board = page_data(entries, replace(sheet, start_date=None, every=1, days=None, until=None))
        return {"board": board, "pages": [], "notes": said, "command": command}
    if path.suffix == ".pdf" and not sheet.wants_pictures:
        sheet = replace(sheet, paper=sheet.paper or "a4")  # or SVG would give a picture of each
    pages = _drawn(Job(content, sheet, path.with_suffix(".svg"), command), entries).values()
    return {"pages": [data.decode() for data in pages], "notes": said, "command": command}


def _made(job: Job) -> tuple[list[Entry], list[str]]:
    if isinstance(job.content, Kit):
        return [], []
    medium_of(job.path).check(job.path, job.sheet, job.content.kind.placeholder(job.content))
    return _generated(job.content)


@lru_cache(maxsize=8)
def _generated(wanted: NewGrids | NewFigures) -> tuple[list[Entry], list[str]]:
    """The puzzles and any warnings. Most choices leave them as they were."""
    warnings: list[str] = []
    entries = list(generate(wanted, LISTENER._replace(warn=warnings.append)))
    return easiest_first(entries) if isinstance(wanted, NewFigures) else entries, warnings


def _drawn(job: Job, entries: list[Entry]) -> dict[Path, bytes]:
    if isinstance(job.content, Kit):
        return render_kit(*job.content, job.path, job.sheet)
    return {name: file.data for name, file in render(entries, job.path, job.sheet).items()}
