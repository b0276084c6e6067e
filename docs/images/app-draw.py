"""Takes app.png: PYTHONPATH=. python docs/images/app-draw.py"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.page.browsing import CHROMIUM
from tests.web.serving import PHONE, serving, settled

SCALE, HEIGHT, GAP, RADIUS = 1.25, 806, 30, 20
SHEET = "/make?count=4&seed=1&title=Friday+puzzles&name-date&level=easy,medium,hard"

with (
    TemporaryDirectory() as folder,
    serving(Path(folder)) as server,
    sync_playwright() as playwright,
):
    browser = playwright.chromium.launch(executable_path=CHROMIUM)
    shared = {"base_url": server.url, "device_scale_factor": SCALE, "reduced_motion": "reduce"}
    desk = browser.new_page(viewport={"width": 1240, "height": HEIGHT}, **shared)
    small = PHONE | {"viewport": {"width": 370, "height": HEIGHT}, "color_scheme": "dark"}
    phone = browser.new_page(**small, **shared)
    desk.goto(SHEET)
    phone.goto("/?order=6&level=easy&seed=4")
    for _ in range(3 * 9 + 2):
        phone.locator("[name=hint]").click()
    shots = [Image.open(io.BytesIO(settled(page).screenshot())) for page in (desk, phone)]
picture = Image.new("RGBA", (sum(one.width for one in shots) + GAP, shots[0].height))
for left, one in zip((0, shots[0].width + GAP), shots, strict=True):
    corners = Image.new("L", one.size)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *one.size), RADIUS, fill=255)
    picture.paste(one, (left, 0), corners)
picture.save(Path(__file__).with_name("app.png"), optimize=True)
