"""What a class needs at the table: tiles to cut out, and the rules of the games."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from dominosa.core.errors import InputError
from dominosa.core.files import PathLike
from dominosa.core.phrases import Phrase
from dominosa.core.tiles import TileSet
from dominosa.games.rules import RULES
from dominosa.games.rules.base import COMMON_RULINGS, Rules
from dominosa.render.options import SUFFIXES, Sheet
from dominosa.render.shapes import Drawing

TILES = "tiles"
PARTS = (TILES, *RULES)


def render_kit(
    parts: Sequence[str], tiles: TileSet, path: PathLike, sheet: Sheet
) -> dict[Path, bytes]:
    """Some of PARTS as one PDF, or as a picture of each page."""
    from dominosa.render.documents import encoded, paged

    if Path(path).suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: cannot tell what to draw; end the name in .pdf, .svg or .png")
    pages = [page for part in parts for page in pages_of(part, tiles, sheet)]
    planned = paged(Path(path), iter(pages), [()] * len(pages))
    return {name: encoded(drawings, name, sheet, None) for name, drawings, _ in planned}


def pages_of(part: str, tiles: TileSet, sheet: Sheet) -> Iterator[Drawing]:
    from dominosa.render.kit import Card, cutout_pages, draw_card

    if part == TILES:
        yield from cutout_pages(tiles, sheet)
        return
    game = RULES[part]
    rulings = [each for each in (*game.rulings, *COMMON_RULINGS) if each not in game.for_programs]
    yield draw_card(Card(game.title(), game.picture, _terms(game), game.text, rulings), sheet)


def picture_svg(game: str, sheet: Sheet) -> str:
    """The picture on a game's card."""
    from dominosa.render.kit import draw_picture
    from dominosa.render.sheets import style_of
    from dominosa.render.svg import to_svg

    style = style_of(sheet)
    return to_svg(draw_picture(RULES[game].picture, 36, style), style.typeface, background=None)


def _terms(game: type[Rules]) -> dict[str, Sequence[int]]:
    terms = {
        "players": [*game.hand_sizes],
        "hand": [*game.hand_sizes.values()],
        "target": [game.default_target] if game.default_target else [],
        "deals": [game.default_deals] if game.default_deals else [],
    }
    return {Phrase(f"kit.{key}"): values for key, values in terms.items() if values}
