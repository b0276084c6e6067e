"""`/make` and `/sheet.pdf`. Their query is the flags of the command that does the same."""

import shlex
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from fastapi import APIRouter, Request, Response, UploadFile

from dominosa.actions.archives import zipped
from dominosa.actions.figures import figure_in_word
from dominosa.actions.generate import easiest_first, generate
from dominosa.actions.kit import PARTS, render_kit
from dominosa.actions.publish import medium_of, render
from dominosa.core.errors import InputError, located
from dominosa.core.messages import NamedOption
from dominosa.core.options import Option, check_keys, options_of
from dominosa.core.phrases import Phrase
from dominosa.core.seeds import new_seed
from dominosa.core.tiles import TileSet
from dominosa.core.wording import load_language
from dominosa.grids.requests import NewGrids
from dominosa.kinds import Entry
from dominosa.page import PAGE_OPTIONS, page_data
from dominosa.render.options import Sheet
from dominosa.squares.kind import NewFigures
from dominosa.web.forms import (
    SWITCH,
    Files,
    check_tiles,
    named_outlines,
    uploaded,
    values_of,
    write_uploads,
)
from dominosa.web.pages import download, language_of, page, worded
from dominosa.web.safety import check_most
from dominosa.web.work import FRESH, LISTENER, LONG, QUICK, work

router = APIRouter()

OWN_OPTIONS = {
    option.name: option
    for option in (
        Option("what", str, "sheet", "", choices=("sheet", "series", "page", "kit")),
        Option("format", str, "pdf", "", choices=("pdf", "svg", "png")),
        Option("figure", str, None, ""),
        Option("parts", str, None, ""),
        Option("digits", bool, False, ""),
        Option("seed", int, None, ""),
        Option("time_limit", float, None, "", least=0),
        Option("jobs", int, None, ""),  # the result is the same with any
    )
}
KIT_OPTIONS = ("tile_mm", "paper", "lang", "font")
_FILE_FLAGS = ("exclude", "output")
_MOST_PREVIEWED = 12


class Job(NamedTuple):
    """What is to be drawn, how, under which name, and the command that does the same."""

    content: "NewGrids | NewFigures | Kit"
    sheet: Sheet
    path: Path
    command: str


class Kit(NamedTuple):
    parts: list[str]
    tiles: TileSet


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


def job_of(query: Mapping[str, str], font: Files) -> Job:
    model: Any = NewFigures if query.get("figure") else NewGrids
    declared = {**options_of(model), **options_of(Sheet), **OWN_OPTIONS}
    texts = {"seed": str(new_seed())} | _by_name(query, declared)
    if font:
        [texts["font"]] = font
    values = values_of(declared, texts)
    what, tiles = values.get("what"), values.get("tiles") or TileSet.full(values.get("order", 6))
    suffix = "html" if what == "page" else values.get("format", "pdf")
    check_tiles(tiles)

    def among(names: Iterable[str]) -> dict[str, Any]:
        return {name: values[name] for name in names if name in values}

    def command(words: list[str], names: Iterable[str]) -> str:
        flags = [word for name in among(names) for word in _flag(declared[name], texts[name])]
        return shlex.join(["dominosa", *words, *flags, "-o", str(path)])

    if what == "kit":
        path, parts = Path(f"kit.{suffix}"), values.get("parts", ",".join(PARTS)).split(",")
        with located(NamedOption("parts")):
            check_keys(parts, PARTS)
        sheet = Sheet(full_size=True, pips=not values.get("digits"), **among(KIT_OPTIONS))
        words = ["kit", *parts, "--tiles", str(tiles)]
        return Job(Kit(parts, tiles), sheet, path, command(words, ["digits", *KIT_OPTIONS]))

    path, sheet = Path(f"dominosa-{values['seed']}.{suffix}"), Sheet(**among(options_of(Sheet)))
    names = [*options_of(model), "seed", "time_limit"]
    wanted, shown = model(givens=sheet.givens, **among(names)), [*names, *options_of(Sheet)]
    if not (figure := values.get("figure")):
        if wanted.shape:
            check_tiles(wanted.design.tiles, "shape")
        return Job(wanted, sheet, path, command(["generate"], shown))
    rows = figure.split("/") if "#" in figure else []
    with located(NamedOption("figure")):
        wanted = replace(wanted, figure=figure_in_word(figure))
    check_most("order", wanted.figure.order)
    line = command(["squares", "generate", "-" if rows else figure], shown)
    return Job(wanted, sheet, path, f"printf '%s\\n' {shlex.join(rows)} | {line}" if rows else line)


def _by_name(query: Mapping[str, str], declared: Mapping[str, Option]) -> dict[str, str]:
    """A switch needs no value, and `no-rules` is `rules=0`. No flag may name a file."""
    texts = {}
    for flag, text in query.items():
        name = flag.replace("-", "_")
        undone = declared.get(name.removeprefix("no_"))
        if name not in declared and undone and undone.type is bool and SWITCH.get(text):
            name, text = undone.name, "0"
        if name in _FILE_FLAGS or (name in declared and declared[name].names_file(text)):
            raise InputError(Phrase("app.no_path", name=NamedOption(name)))
        check_keys([name], declared)
        if text or declared[name].type is bool:
            texts[name] = text
    return texts


def _flag(option: Option, text: str) -> list[str]:
    name = option.name.replace("_", "-")
    if option.type is not bool:
        return [f"--{name}", text.replace(",", ".") if option.type is float else text]
    is_on = SWITCH[text.lower()]
    return [] if is_on is option.default else [f"--{name}" if is_on else f"--no-{name}"]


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
