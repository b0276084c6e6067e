"""Drafts in a browser: further tabs, the list, and what earlier releases stored."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

SAMPLES = Path(__file__).with_name("drafts")
VERSIONS = (1, 2)
"""Each has a sample of the same work on each screen."""
PATIENT = {"timeout": 60_000}
_STILL_PAGE = '<!doctype html><link rel="icon" href="data:,">'

# A sample is all that a browser held, and a tab's address and state. Its bytes are in base 64.
_RESTORE = """async (text) => {
  const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const { address, state, local, databases } = JSON.parse(text, (_, value) => {
    if (value?.$file) return new File([bytesOf(value.base64)], value.$file);
    return value?.$bytes ? bytesOf(value.$bytes).buffer : value;
  });
  Object.assign(localStorage, local);
  for (const { name, version, stores } of databases) {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const [storeName, rows] of Object.entries(stores)) {
        const store = request.result.createObjectStore(storeName);
        for (const [key, value] of rows) store.put(value, key);
      }
    };
    await new Promise((resolve) => request.addEventListener("success", resolve));
    request.result.close();
  }
  history.replaceState(state, "", address);
}"""


def sample(version, name):
    return json.loads((SAMPLES / f"version-{version}" / f"{name}.json").read_text("utf-8"))


def restored(visit, version, name, address=None):
    """The tab of a sample, reloaded with today's app; or else another address in its browser."""
    stored = sample(version, name)
    if address:
        stored |= {"address": address, "state": None}
    page = visit("about:blank")
    page.route("/still", lambda route: route.fulfill(body=_STILL_PAGE, content_type="text/html"))
    page.goto("/still")  # it has the app's storage and none of its scripts
    page.evaluate(_RESTORE, json.dumps(stored))
    page.reload()
    return page


def another_tab(page, address=None):
    tab = page.context.new_page()
    tab.goto(address or page.url)
    return tab


def stored_address(page):
    """Once its draft is stored."""
    expect(page).to_have_url(re.compile(r"draft=(?!new)"), **PATIENT)
    page.evaluate("import('/_/web/static/drafts/store.js').then((store) => store.readHeads(''))")
    return page.url


def listed(page):
    """Opens the list, and gives its rows."""
    page.locator("#drafts").click()
    page.locator("#drafts-dialog").wait_for()
    return page.locator("#drafts-list li")
