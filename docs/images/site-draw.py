"""Takes site.png: python docs/images/site-draw.py"""

import io
import shutil
import tempfile
from datetime import date, datetime
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from dominosa import Sheet, generate_batch, render, write_sheet

SCALE, GAP, RADIUS = 1.5, 36, 24
FONTS = Path(render.__file__).with_name("data")
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
PRESS_HINT = """async (most) => {
  for (let clicks = 0; clicks < most && !document.querySelector(".dominosa.solved"); clicks++) {
    await document.querySelector("[name=hint]").onclick();
  }
}"""
ADD_FONT = """async ([weight, hex]) =>
  document.fonts.add(await new FontFace("Lato", Uint8Array.fromHex(hex), { weight }).load())"""


def practise(page, level, seconds):
    page.click("[name=practice]")
    page.click(f"[data-level={level}]")
    page.wait_for_selector(f".level:has-text('{level}')")
    page.wait_for_selector(".dominosa:not(.solved) .board")
    page.clock.run_for(seconds * 1000)
    page.evaluate(PRESS_HINT, 1000)


def shot(page):
    page.evaluate("scrollTo(0, 0)")
    return Image.open(io.BytesIO(page.screenshot()))


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    index = Path(folder, "index.html")
    sheet = Sheet(start_date=date(2027, 3, 1), practice=50)
    write_sheet(generate_batch(5, level="medium", seed=4), index, sheet)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(device_scale_factor=SCALE, reduced_motion="reduce", **PHONE)
    page.clock.install(time=datetime(2027, 3, 5, 8))
    page.goto(index.as_uri())
    for weight, name in {"normal": "Regular", "bold": "Bold"}.items():
        page.evaluate(ADD_FONT, [weight, (FONTS / f"Lato-{name}.ttf").read_bytes().hex()])
    page.clock.run_for(94_000)
    page.evaluate(PRESS_HINT, 3 * 9 + 2)
    daily = shot(page)
    for level, seconds in (("easy", 151), ("easy", 112), ("medium", 260)):
        practise(page, level, seconds)
    solved = shot(page)
    page.click("[name=practice]")
    shots = [daily, shot(page), solved]

width, height = daily.size
picture = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
corners = Image.new("L", daily.size)
ImageDraw.Draw(corners).rounded_rectangle((0, 0, width, height), RADIUS, fill=255)
for place, one in enumerate(shots):
    picture.paste(one, (place * (width + GAP), 0), corners)
picture.save(Path(__file__).with_name("site.png"), optimize=True)
