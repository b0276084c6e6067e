"""What a class needs at the table: tiles to cut out, and the rules of the games."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from dominosa.core.deadline import Deadline
from dominosa.core.errors import InputError
from dominosa.core.files import PathLike, check_output, save
from dominosa.core.phrases import ENGLISH, Phrase, load_language
from dominosa.core.tiles import TileSet
from dominosa.games.rules import RULES
from dominosa.games.rules.base import COMMON_RULINGS, Rules
from dominosa.render.options import SUFFIXES, Sheet
from dominosa.render.shapes import Drawing

TILES = "tiles"
PARTS = (TILES, *RULES)


def write_kit(parts: Sequence[str], tiles: TileSet, path: PathLike, sheet: Sheet) -> list[Path]:
    """Draw some of PARTS, and give the files that were written."""
    from dominosa.actions.drawings import encoded_files
    from dominosa.render.documents import paged

    if Path(path).suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: cannot tell what to draw; end the name in .pdf, .svg or .png")
    check_output(path, inputs := [name for name in (sheet.font, sheet.lang) if name])
    pages = [page for part in parts for page in pages_of(part, tiles, sheet)]
    planned = paged(Path(path), iter(pages), [()] * len(pages))
    files = {name: data for name, data, _ in encoded_files(planned, sheet, Deadline())}
    save(files, inputs)
    return list(files)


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
