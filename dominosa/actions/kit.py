"""What a class needs at the table: tiles to cut out, and the rules of the games."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from dominosa.core.errors import InputError
from dominosa.core.files import PathLike
from dominosa.core.phrases import ENGLISH, Phrase, load_language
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
    is_worded = f"{part}.title" in load_language(ENGLISH).phrases  # a user's own game is not
    title = Phrase(f"{part}.title") if is_worded else part.title()
    yield draw_card(Card(title, _terms(game), game.text, (*game.rulings, *COMMON_RULINGS)), sheet)


def _terms(game: type[Rules]) -> dict[str, Sequence[int]]:
    terms = {
        "players": [*game.hand_sizes],
        "hand": [*game.hand_sizes.values()],
        "target": [game.default_target] if game.default_target else [],
        "deals": [game.default_deals] if game.default_deals else [],
    }
    return {Phrase(f"kit.{key}"): values for key, values in terms.items() if values}
