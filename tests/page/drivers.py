"""Starting Safari's engine and Firefox, through Selenium."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver

MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), "MiniBrowser")


def program(name):
    if found := shutil.which(name):
        return found
    # Debian has no geckodriver, so CI may have to do without.
    is_due = os.environ.get("CI") and name != "geckodriver"
    return (pytest.fail if is_due else pytest.skip)(f"{name} is not installed")


def webkit(stack):
    options, driver = webdriver.WebKitGTKOptions(), program("WebKitWebDriver")
    options.binary_location = program(str(MINI_BROWSER))
    options.add_argument("--automation")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    display = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=display))


def firefox(stack, preferences=()):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or program("firefox-esr")
    options.add_argument("--headless")
    options.preferences.update(preferences)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))
