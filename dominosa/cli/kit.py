"""`dominosa kit`."""

from typing import Any

import click

from dominosa.actions.kit import PARTS, render_kit
from dominosa.cli.console import CONSOLE
from dominosa.cli.options import flags
from dominosa.core.files import save
from dominosa.core.tiles import TileSet
from dominosa.render.options import Sheet


@click.command("kit")
@click.argument("parts", nargs=-1, type=click.Choice(PARTS, False), metavar="[tiles|GAME]...")
@click.option("-o", "--output", required=True, metavar="OUT", help="The .pdf, .svg or .png file.")
@click.option(
    "--tiles", type=TileSet.parse, default="0..6", metavar="SET", help="The set.  [default: 0..6]"
)
@click.option("--digits", is_flag=True, help="Show digits on the tiles instead of pips.")
@flags(Sheet, "tile_mm", "paper", "lang", "font")
def command(
    parts: tuple[str, ...], output: str, tiles: TileSet, digits: bool, **settings: Any
) -> None:
    """Print tiles to cut out, and a one-page rules card for each game.

    Name the parts that you want, or get them all. The tiles fit a sheet drawn with --full-size.

    \b
    Examples:
      dominosa kit -o kit.pdf
      dominosa kit tiles --tiles 0..3 --tile-mm 30 -o tiles.pdf
      dominosa kit beginners pairs --lang pl -o rules.pdf
    """
    sheet = Sheet(full_size=True, pips=not digits, **settings)
    files = render_kit(parts or PARTS, tiles, output, sheet)
    save(files, [name for name in (sheet.font, sheet.lang) if name])
    CONSOLE.wrote(list(files))
