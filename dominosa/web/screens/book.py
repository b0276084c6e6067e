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

from dominosa.actions.archives import plain_name, zipped
from dominosa.books.recipe import COVER_COLOURS, KINDS, Recipe, Section
from dominosa.books.recipe_file import recipe_of, recipe_text
from dominosa.core.deadline import Deadline
from dominosa.core.errors import located
from dominosa.core.messages import InSection
from dominosa.core.options import options_of
from dominosa.core.seeds import new_seed
from dominosa.core.tiles import TileSet
from dominosa.core.wording import load_language
from dominosa.web.book_files import confined, opened, to_make_anew
from dominosa.web.forms import Files, check_tiles, named_outlines, uploaded, values_of
from dominosa.web.pages import download, language_of, page, worded
from dominosa.web.safety import check_most
from dominosa.web.work import FRESH, LISTENER, LONG, QUICK, work

router = APIRouter()

Uploads = Annotated[Sequence[UploadFile], File()]

_BOOK = Path("book.pdf")
_LONGEST_TITLE = 40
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
        "outlines": named_outlines(),
        "colours": COVER_COLOURS,
        "usual": [{"level": each.level, "count": each.count} for each in Recipe().sections],
    }
    return page(request, "book", ["binding", "label", "choice", "theme", "shape_name"], **context)


@router.post("/_/book/preview")
async def preview(
    request: Request, draft: Annotated[str, Form()], files: Uploads = (), start: int = 0
) -> Any:
    recipe = _recipe(draft)
    sent = await uploaded(files)
    images = [recipe.cover_image, *(section.image for section in recipe.sections)]
    lane = FRESH if recipe.font or any(images) else QUICK
    return await work(request, _preview, recipe, sent, start, language_of(request), lane=lane)


@router.post("/_/book/download")
async def made(request: Request, draft: Annotated[str, Form()], files: Uploads = ()) -> Response:
    recipe = _recipe(draft)
    sent = await uploaded(files)
    data = await work(request, _zipped_book, recipe, sent, lane=LONG)
    return download(_download_name(recipe, language_of(request)), data)


@router.post("/_/book/open")
async def reopened(request: Request, files: Uploads) -> Any:
    return await work(request, _opened, await uploaded(files))


def _recipe(text: str) -> Recipe:
    draft = Draft.model_validate_json(text)
    sections = []
    for number, given in enumerate(draft.sections, 1):
        with located(InSection(number)):
            values = values_of(options_of(Section), given)
        if values.get("saved"):  # a draft of version 1 also names the files that they came from
            values.pop("files", None)
        sections.append(values)
    recipe = recipe_of(values_of(options_of(Recipe), draft.recipe) | {"section": sections})
    if recipe.seed is None and not recipe.is_resolved:
        recipe = replace(recipe, seed=new_seed())
    check_most("pages", recipe.pages or 0)
    check_most("count", sum(section.count for section in recipe.sections if section.is_new))
    for number, section in enumerate(recipe.sections, 1):
        if not section.saved:
            with located(InSection(number)):
                check_most("order", section.order or 0)
                check_tiles(TileSet.parse(section.tiles or "6"))
    return recipe


def _download_name(recipe: Recipe, lang: str) -> str:
    """Such as Winter - Volume 2.zip."""
    title = " ".join((recipe.title or "").replace("/", " ").replace("\\", " ").split())
    parts = [title[:_LONGEST_TITLE] or "Dominosa"]
    if recipe.volume:
        parts.append(load_language(lang).say("book.volume", number=recipe.volume))
    return plain_name(f"{' - '.join(parts)}.zip")


# The rest runs in a worker.


def _preview(recipe: Recipe, sent: Files, start: int, lang: str) -> dict[str, Any]:
    """The pages from `start` on, or else the first of each part."""
    from dominosa.books.content import Resources
    from dominosa.books.publishing import preview_book

    recipe, _ = confined(recipe, sent)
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
    """Beside what prints it again is what makes a next volume."""
    from dominosa.books.content import Resources
    from dominosa.books.publishing import preview_book, render_book

    recipe, files = confined(recipe, sent)
    resources = Resources(1, Deadline(), LISTENER)
    check_most("pages", preview_book(recipe, resources, [1]).pages)
    made = {Path(name): data for name, data in (files | to_make_anew(recipe)).items()}
    return zipped(made | render_book(recipe, _BOOK, resources, cover=True).files)


def _opened(uploads: Files) -> dict[str, Any]:
    """A draft, and its files in base 64."""
    recipe, files = opened(uploads)
    table = tomllib.loads(recipe_text(recipe, Path()))
    sections = table.pop("section")
    encoded = {name: b64encode(data).decode() for name, data in files.items()}
    return {"recipe": table, "sections": sections, "files": encoded}
