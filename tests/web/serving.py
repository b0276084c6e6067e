"""A real server on loopback, and checks on a page in Chromium."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
NARROW = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# static/guard.js holds a new control with an animation, which this ends at once.
QUICK_FINGERS = """{
  const { animate } = Element.prototype;
  Element.prototype.animate = function (frames, timing) {
    return animate.call(this, frames, frames.pointerEvents ? 0 : timing);
  };
}"""


class Server(NamedTuple):
    url: str
    """Without a slash at its end."""
    key: str | None
    process: subprocess.Popen
    folder: Path
    """It runs here, and has its data in `data`."""
    temporary: Path


@contextmanager
def serving(folder, *flags, temporary_name=""):
    """Runs `dominosa app`. A traceback in its log fails the test."""
    places = {**os.environ, "XDG_DATA_HOME": str(folder / "data")}
    command = [sys.executable, "-m", "dominosa", "app", "--port", "0", "--no-open", *flags]
    with (
        TemporaryDirectory(
            temporary_name
        ) as temporary,  # the folder's name may be too long for a socket's
        (folder / "log").open("w") as log,
        subprocess.Popen(
            command,
            cwd=folder,
            env=places | {"TMPDIR": temporary},
            stdout=subprocess.PIPE,
            stderr=log,
        ) as process,
    ):
        try:
            link = re.search(r"(http://\S+)/(?:\?key=(\S+))?", process.stdout.readline().decode())
            assert link, (folder / "log").read_text()
            yield Server(link[1], link[2], process, folder, Path(temporary))
        finally:
            process.terminate()
    assert "Traceback" not in (logged := (folder / "log").read_text()), logged


def check_accessible(page):
    """Nothing scrolls sideways, and axe-core finds no fault. Call it last: it may skip."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run make node_modules for axe-core")
    page.evaluate(AXE.read_text("utf-8"))
    # Describing all that passes, and sending it here, would take longer than the checks.
    options = {"preload": False, "resultTypes": ["violations"]}
    faults = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    assert not faults, [(fault["id"], node["html"]) for fault in faults for node in fault["nodes"]]


def settled(page):
    """Once it shows a board, or the preview of its last choices."""
    page.locator(".home-screen .dominosa, #desk[aria-busy=false]").wait_for(timeout=60_000)
    return page


@contextmanager
def one_moment(page):
    """Time stands still for a guarded page, so a second tap is quick on the slowest machine."""
    page.wait_for_function("() => !document.getAnimations().length")
    session = page.context.new_cdp_session(page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    yield
    session.send("Animation.setPlaybackRate", {"playbackRate": 1})


def tap_now(page, selector):
    """Where it is, without waiting until it is ready, as Playwright would."""
    box = page.locator(selector).first.bounding_box()
    point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if page.evaluate("navigator.maxTouchPoints"):
        page.touchscreen.tap(*point)
    else:
        page.mouse.click(*point)
