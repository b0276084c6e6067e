"""`/book`: a recipe as a form. The only files that it may name are those sent with it."""

import io
import tomllib
from base64 import b64encode
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, File, Form, Request, Response, UploadFile
from pydantic import BaseModel

from dominosa.actions.archives import plain_name, recipe_among, unzipped, zipped
from dominosa.books.recipe import COVER_COLOURS, KINDS, Recipe, Section
from dominosa.books.recipe_file import parse_recipe, recipe_of, recipe_text, relocated
from dominosa.core.deadline import Deadline
from dominosa.core.decoding import decode
from dominosa.core.errors import InputError, located
from dominosa.core.messages import InSection, NamedOption, about
from dominosa.core.options import options_of
from dominosa.core.phrases import Phrase
from dominosa.core.tiles import TileSet
from dominosa.core.wording import load_language
from dominosa.web.forms import Files, check_tiles, uploaded, values_of, write_uploads
from dominosa.web.pages import download, language_of, page, worded
from dominosa.web.safety import check_most
from dominosa.web.work import FRESH, LISTENER, LONG, QUICK, work

router = APIRouter()

Uploads = Annotated[Sequence[UploadFile], File()]

_BOOK = Path("book.pdf")
_UNRESOLVED = Path("book.toml")
_PAGES_SHOWN = 8
_PAGE_PIXELS = 1100


class Draft(BaseModel):
    recipe: dict[str, Any]
    sections: list[dict[str, Any]]


@router.get("/book")
async def book(request: Request) -> Response:
    kinds = [Section(kind=kind) for kind in KINDS]
    context: dict[str, Any] = {
        "recipe": options_of(Recipe),
        "section": options_of(Section),
        "uses": {each.kind: each.keys_in_use for each in kinds},
        "colours": COVER_COLOURS,
        "usual": [{"level": each.level, "count": each.count} for each in Recipe().sections],
    }
    return page(request, "book", ["binding", "label", "choice"], **context)


@router.post("/_/book/preview")
async def preview(
    request: Request, draft: Annotated[str, Form()], files: Uploads = (), start: int = 0
) -> Any:
    recipe, sent = _recipe(draft), await uploaded(files)
    lane = FRESH if recipe.font or recipe.cover_image else QUICK
    return await work(request, _preview, recipe, sent, start, language_of(request), lane=lane)


@router.post("/_/book/download")
async def made(request: Request, draft: Annotated[str, Form()], files: Uploads = ()) -> Response:
    recipe, sent = _recipe(draft), await uploaded(files)
    name = plain_name(f"{(recipe.title or 'Dominosa').replace('/', ' ')[:50]}.zip")
    return download(name, await work(request, _zipped_book, recipe, sent, lane=LONG))


@router.post("/_/book/open")
async def reopened(request: Request, files: Uploads) -> Any:
    return await work(request, _opened, await uploaded(files))


def _recipe(text: str) -> Recipe:
    draft, sections = Draft.model_validate_json(text), []
    for number, given in enumerate(draft.sections, 1):
        with located(InSection(number)):
            sections.append(values_of(options_of(Section), given))
    recipe = recipe_of(values_of(options_of(Recipe), draft.recipe) | {"section": sections})
    check_most("pages", recipe.pages or 0)
    check_most("count", sum(section.count for section in recipe.sections if section.is_new))
    for number, section in enumerate(recipe.sections, 1):
        with located(InSection(number)):
            check_most("order", section.order or 0)
            check_tiles(TileSet.parse(section.tiles or "6"))
    return recipe


# The rest runs in a worker.


def _confined(recipe: Recipe, files: Files) -> tuple[Recipe, Files]:
    """The recipe with its files among these, and those that it names.

    An earlier volume's ZIP stands for its puzzles. Its recipe is never read, as that names paths.
    """
    files, exclude = dict(files), list[str]()
    for name in map(plain_name, recipe.exclude):
        if name.lower().endswith((".toml", ".pdf")):
            raise InputError(about("exclude", Phrase("binding.exclude_what", file=name)))
        if name.lower().endswith(".zip") and name in files:
            with located(NamedOption("exclude")), located(name):
                inner = unzipped(files[name])
            saved = [one for one in inner if one.endswith((".puzzles.jsonl", ".figures.jsonl"))]
            if not saved:
                raise InputError(about("exclude", Phrase("binding.exclude_what", file=name)))
            for one in saved:
                exclude.append(f"earlier-{len(exclude) + 1}.jsonl")
                files[exclude[-1]] = inner[one]
        else:
            exclude.append(name)
    named: Files = {}

    def among_files(path: str) -> str:
        if (name := plain_name(path)) not in files:
            raise InputError(Phrase("binding.not_sent", file=name))
        named[name] = files[name]
        return name

    return relocated(replace(recipe, exclude=tuple(exclude)), among_files), named


def _preview(recipe: Recipe, sent: Files, start: int, lang: str) -> dict[str, Any]:
    """The pages from `start` on, or else the first of each part."""
    from dominosa.books.content import Resources
    from dominosa.books.publishing import preview_book

    recipe, files = _confined(recipe, sent)
    write_uploads(files)
    warnings: list[str] = []
    resources = Resources(1, Deadline(), LISTENER._replace(warn=warnings.append))
    book = preview_book(recipe, resources, range(start, start + _PAGES_SHOWN) if start > 0 else ())
    check_most("pages", book.pages)
    pages, [cover] = map(_pictures, book.files.values())
    notes = [worded(text, load_language(lang)).sentence for text in warnings]
    facts = {"length": book.pages, "spine": book.spine_inches}
    return {"pages": pages, "cover": cover, "notes": notes, **facts}


def _pictures(pdf: bytes) -> list[str]:
    import pypdfium2

    pictures = []
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        for each in document:
            stream = io.BytesIO()
            each.render(_PAGE_PIXELS / each.get_height()).to_pil().save(stream, "JPEG", quality=85)
            pictures.append(f"data:image/jpeg;base64,{b64encode(stream.getvalue()).decode()}")
    return pictures


def _zipped_book(recipe: Recipe, sent: Files) -> bytes:
    """Beside what prints it again is the recipe that made it, for a next volume."""
    from dominosa.books.content import Resources
    from dominosa.books.publishing import preview_book, render_book

    recipe, files = _confined(recipe, sent)
    write_uploads(files)
    resources = Resources(1, Deadline(), LISTENER)
    check_most("pages", preview_book(recipe, resources, [1]).pages)
    made = {Path(name): data for name, data in files.items()}
    if not any(section.saved for section in recipe.sections):
        made[_UNRESOLVED] = recipe_text(recipe, Path()).encode()
    return zipped(made | render_book(recipe, _BOOK, resources, cover=True).files)


def _opened(files: Files) -> dict[str, Any]:
    """A draft, and its files in base 64. A saved section gets back the keys that made it."""
    for name in [name for name in files if name.lower().endswith(".zip")]:
        files |= unzipped(files.pop(name))
    tables, named = [], Files()
    for name in dict.fromkeys([recipe_among(files), str(_UNRESOLVED)]):
        if name in files:
            with located(name):
                recipe = parse_recipe(decode(files[name]))
            recipe, its_files = _confined(recipe, files)
            tables.append(tomllib.loads(recipe_text(recipe, Path())))
            named |= its_files
    final, first = tables[0], tables[-1]
    sections, origins = final.pop("section"), first.pop("section", [])
    if len(origins) == len(sections):
        sections = [origin | section for origin, section in zip(origins, sections, strict=True)]
    encoded = {name: b64encode(data).decode() for name, data in named.items()}
    return {"recipe": first | final, "sections": sections, "files": encoded}
