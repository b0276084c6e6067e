import gc
import os
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from dominosa.cli.main import main
from dominosa.core.workers import core_count
from tests.page.browsing import CHROMIUM

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure():
    heed_signals_in_children()
    # Each core has tests of its own, so the libraries' threads would only wait for each other.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")
    # Containers often set this. Each process that a test starts would then compile our source anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test often waits for a browser or a server."""
    return core_count() + 1


def pytest_collection_finish():
    """Spares the garbage collector from searching all modules and tests, again and again."""
    gc.freeze()


def heed_signals_in_children():
    """Lets every process that a test starts be stopped by a signal.

    Run in the background or under nohup, we ignore SIGINT or SIGHUP, and a child inherits that.
    It does not inherit a handler, so one that does nothing takes the place of ignoring.
    """
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGHUP") and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs `dominosa ARGS...` in process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def invoke(*args, input=None):
        return CliRunner().invoke(main, list(map(str, args)), input=input, catch_exceptions=False)

    return invoke


@pytest.fixture(scope="session")
def corpus():
    """The folder of other people's puzzles, which is not part of the project."""
    if not os.environ.get("DOMINOSA_CORPUS"):
        pytest.skip("DOMINOSA_CORPUS is not set")
    return Path(os.environ["DOMINOSA_CORPUS"])


@pytest.fixture(scope="session")
def browser():
    """One for all tests, since Playwright cannot be started twice in a thread."""
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)
