"""Whatever is typed wrongly into a form is told in the visitor's language, beside its control."""

import json
import re
from html.parser import HTMLParser

import pytest

from dominosa.core.phrases import shipped_language
from tests.web.serving import settled

SPANISH = {"Accept-Language": "es"}
LABELS = shipped_language("es").phrases
WRONG = ["-1", "0", "7", "99999999999", "1,5", "x", "\N{GRINNING FACE}", "larguísimo " * 400]
ENGLISH_OR_SYNTAX = re.compile(
    r"\b(the|is|not|must|has|does|cannot|try|choose|with|of)\b|`|--\w|\w = |\b[a-z]+_[a-z]+\b"
)
# What a control needs beside it to have any effect.
NEEDS = {
    "tile_mm": {"full_size": "1"},
    "every": {"start_date": "2027-01-04"},
    "until": {"what": "page", "start_date": "2027-01-04"},
    "extra_clues": {"figure": "tiny"},
    "off_rim": {"figure": "classic", "challenge": "1"},
}
SHEET = {"order": "3", "count": "1", "level": "easy", "seed": "1"}
BOOK = {"print_on_demand": "0", "lessons": "0", "seed": "1"}
SECTION = {"order": "3", "count": "1", "level": "easy"}


class TypedControls(HTMLParser):
    """The names of the controls that take any text, and of those in a section's template."""

    def __init__(self, page):
        super().__init__()
        self.names, self.in_section = {}, {}
        self._found = self.names
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "template" and attributes.get("id") == "section":
            self._found = self.in_section
        if "name" in attributes and (
            tag == "textarea" or attributes.get("type") in ("text", "date")
        ):
            self._found[attributes["name"]] = None


def beside(name, values):
    """A tile set takes the place of a size."""
    return {key: value for key, value in values.items() if (name, key) != ("tiles", "order")}


def faults_in(answer, control):
    if answer.is_success:
        said, field = answer.json()["notes"], control
    else:
        assert answer.status_code == 422, (control, answer.text)
        said, field = [answer.json()["error"]], answer.json()["field"] or ""
        label = LABELS.get(f"label.{field.partition('@')[0]}", "no label")
        if label not in said[0]:
            yield f"{control}: lacks the label of {field!r}: {said[0]}"
    if field.partition("@")[0] != control:
        yield f"{control}: stands beside {field!r}: {said[0]}"
    yield from (f"{control}: {one}" for one in said if ENGLISH_OR_SYNTAX.search(one))


def test_every_typed_control_of_make(client):
    names = TypedControls(client.get("/make").text).names
    assert len(names) > 10
    faults = []
    for name in names:
        for value in WRONG:
            needs = NEEDS.get(name, {})
            others = {"count": "1"} if "figure" in {name, *needs} else SHEET
            query = beside(name, others) | needs | {name: value}
            answer = client.post("/_/make/preview", params=query, headers=SPANISH)
            faults += faults_in(answer, name)
    assert not faults, "\n".join(faults)


def test_every_typed_control_of_a_book(client):
    controls = TypedControls(client.get("/book").text)
    assert len(controls.names) > 10 and len(controls.in_section) > 4
    faults = []

    def walk(name, recipe, section):
        draft = json.dumps({"recipe": recipe, "sections": [section]})
        answer = client.post("/_/book/preview?start=1", data={"draft": draft}, headers=SPANISH)
        faults.extend(faults_in(answer, name))

    for value in WRONG:
        for name in controls.names:
            walk(name, BOOK | {name: value}, SECTION)
        for name in controls.in_section:
            on_figure = {"kind": "squares", "figure": "tiny", "count": "1"}
            others = on_figure if name in ("figure", "extra_clues") else SECTION
            walk(name, BOOK, beside(name, others) | {name: value})
    assert not faults, "\n".join(faults)


SAVED = '[[section]]\nsaved = "a.jsonl"\nnumbers = [1, 1]\n'
PUZZLE = {"grid": [[0, 0, 1], [0, 1, 1]], "number": 1, "verdict": "multiple"}
ANSWER = {"solution": [[[0, column], [1, column]] for column in range(3)]}


@pytest.mark.parametrize(
    ("recipe", "puzzle"),
    [
        ("[section]", {}),
        ("count = 3", {}),
        ("[[section]]\nseed = 3", {}),
        ("[[section]]\nfiles = []", {}),
        ("[[section]]\nkind = 'squares'\norder = 3", {}),
        (SAVED, {}),
        (SAVED, PUZZLE | {"number": 2}),
        (SAVED + "checksum = 'another'", PUZZLE | ANSWER),
    ],
)
def test_a_book_that_cannot_be_opened(client, recipe, puzzle):
    files = [("files", ("a.toml", recipe)), ("files", ("a.jsonl", json.dumps(puzzle)))]
    answer = client.post("/_/book/open", files=files, headers=SPANISH)
    assert answer.status_code == 422
    assert not ENGLISH_OR_SYNTAX.search(answer.json()["error"])


@pytest.mark.parametrize(
    ("address", "name", "value"),
    [
        ("/make?order=12&level=easy", "per_page", "6"),
        ("/make?what=series", "width_mm", "20"),
        ("/make?order=2", "level", "expert"),
        ("/make", "title", "Hola \N{GRINNING FACE}"),
        ("/book", "title", "Hola \N{GRINNING FACE}"),
        ("/book", "pages", "121"),
        ("/book", "margin", "0,1"),
        ("/book", "per_page", "6"),
    ],
)
def test_a_common_mistake_stands_beside_its_control(visit, address, name, value):
    page = visit(address, locale="es")
    control = page.locator(f".field:not([hidden]) > [name={name}]")
    page.locator("#studio").wait_for()
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    if address == "/book" and name == "per_page":
        page.locator("[name='order@1']").select_option("9")
    is_list = control.evaluate("(element) => element.matches('select')")
    (control.select_option if is_list else control.fill)(value)
    said = settled(page).locator(f".field:has(> [name={name}])").get_by_role("alert").inner_text()
    assert LABELS[f"label.{name}"] in said
    assert not ENGLISH_OR_SYNTAX.search(said)
