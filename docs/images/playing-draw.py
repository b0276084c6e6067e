"""Takes playing.png: python docs/images/playing-draw.py"""

import io
import shutil
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from dominosa import Sheet, generate_batch, render, squares
from dominosa.kinds import entry_of
from dominosa.page import to_html

SCALE, GAP, RADIUS = 1.5, 36, 24
FONTS = Path(render.__file__).with_name("data")
FOLLOW_HINTS = """async ([moves, words]) => {
  const [hint, message] = ["[name=hint]", ".message"].map((one) => document.querySelector(one));
  const press = async () => (await hint.onclick(), message.textContent);
  for (let clicks = 0; clicks < 3 * moves; clicks++) await press();
  for (let clicks = 0; clicks < 300 && !(await press()).includes(words); clicks++);
}"""
ADD_FONT = """async ([weight, hex]) =>
  document.fonts.add(await new FontFace("Lato", Uint8Array.fromHex(hex), { weight }).load())"""


def shot(browser, html, number, moves, words, **options):
    page = browser.new_page(device_scale_factor=SCALE, **options)
    page.set_content(html)
    for weight, name in {"normal": "Regular", "bold": "Bold"}.items():
        page.evaluate(ADD_FONT, [weight, (FONTS / f"Lato-{name}.ttf").read_bytes().hex()])
    page.keyboard.type("n" * (number - 1))
    page.evaluate(FOLLOW_HINTS, [moves, words])
    return Image.open(io.BytesIO(page.screenshot()))


subjects = [*generate_batch(5, level="hard", seed=4), *squares.clue_puzzles(seed=1, level="easy")]
html = to_html([entry_of(one).examined() for one in subjects], Sheet(title="Friday puzzles"))
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    desk = {"viewport": {"width": 1060, "height": 700}}
    phone = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
    shots = [
        shot(browser, html, 2, 9, "rules out", **desk),
        shot(browser, html, 6, 12, "same tile", color_scheme="dark", **phone),
    ]
picture = Image.new("RGBA", (sum(one.width for one in shots) + GAP, shots[0].height))
for left, one in zip((0, shots[0].width + GAP), shots, strict=True):
    corners = Image.new("L", one.size)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *one.size), RADIUS, fill=255)
    picture.paste(one, (left, 0), corners)
picture.save(Path(__file__).with_name("playing.png"), optimize=True)
