"""What lets a phone install a site and play it offline."""

import io
import json

from dominosa.page.document import as_json, joined
from dominosa.page.site.names import Names, link_to

ICON_PIXELS = (192, 512)

# The colours are those of styles/theme.css.
_PAGE = "#f7f5f0"
_DARK_PAGE = "#14161a"
_TILE = "#29384d"
_OVERSAMPLING = 4


def head_tags(names: Names) -> str:
    return (
        f'<link rel="manifest" href="{link_to(names.manifest)}">\n'
        f'<link rel="apple-touch-icon" href="{link_to(names.icon(ICON_PIXELS[0]))}">\n'
        f'<meta name="theme-color" content="{_DARK_PAGE}" media="(prefers-color-scheme: dark)">\n'
        f'<meta name="theme-color" content="{_PAGE}">\n'
    )


def manifest(names: Names, title: str, language: str) -> str:
    icons = [
        {
            "src": link_to(names.icon(pixels)),
            "sizes": f"{pixels}x{pixels}",
            "type": "image/png",
            "purpose": purpose,
        }
        for pixels in ICON_PIXELS
        for purpose in ("any", "maskable")
    ]
    fields = {
        "name": title,
        "lang": language,
        "start_url": link_to(names.index),
        "scope": names.scope,
        "display": "standalone",
        "background_color": _PAGE,
        "theme_color": _PAGE,
        "icons": icons,
    }
    return json.dumps(fields, indent=2) + "\n"


def worker(names: Names) -> str:
    site = {
        "index": link_to(names.index),
        "others": [link_to(path) for path in (names.manifest, *map(names.icon, ICON_PIXELS))],
    }
    return f"self.site = {as_json(site)};\n{joined('scripts/site/worker.js')}\n"


def icon(pixels: int) -> bytes:
    """A domino, within the circle that a phone may crop an icon to."""
    from PIL import Image, ImageDraw

    side = pixels * _OVERSAMPLING
    picture = Image.new("RGB", (side, side), _TILE)
    pen = ImageDraw.Draw(picture)

    def scaled(*percentages: float) -> list[float]:
        return [percentage * side / 100 for percentage in percentages]

    pen.rounded_rectangle(scaled(33, 17, 67, 83), radius=0.06 * side, fill=_PAGE)
    pen.rectangle(scaled(38, 49.3, 62, 50.7), fill=_TILE)
    for x, y in ((42, 26), (58, 41), (42, 59), (50, 66.5), (58, 74)):
        pen.ellipse(scaled(x - 3.6, y - 3.6, x + 3.6, y + 3.6), fill=_TILE)
    stream = io.BytesIO()
    picture.reduce(_OVERSAMPLING).quantize(32).save(stream, "PNG", optimize=True)
    return stream.getvalue()
