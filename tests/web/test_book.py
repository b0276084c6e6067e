import io
import json
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from dominosa.actions.archives import plain_name, zipped
from tests.web.serving import settled
from tests.web.test_make import FONT

SMALL = {"print_on_demand": "0", "lessons": "0", "seed": "1"}
SECTIONS = [{"order": "3", "level": "easy", "count": "3"}]


def post(client, path, recipe=(), sections=SECTIONS, files=(), **options):
    chosen = {key: value for key, value in (SMALL | dict(recipe)).items() if value != ""}
    draft = json.dumps({"recipe": chosen, "sections": sections})
    uploads = [("files", pair) for pair in dict(files).items()]
    return client.post(f"/_/book/{path}", data={"draft": draft}, files=uploads, **options)


def members(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def grids(data):
    return {
        str(json.loads(line)["grid"]) for line in members(data)["book.puzzles.jsonl"].splitlines()
    }


def picture():
    Image.new("RGB", (1900, 2800), "teal").save(stream := io.BytesIO(), "JPEG")
    return stream.getvalue()


def test_the_command_reprints_the_zip_and_the_app_opens_it(client, run, server):
    recipe = {"title": 'A "b"\u00e9/<c>', "font": "my font.ttf", "cover_image": "front.jpg"}
    files = {"my font.ttf": FONT.read_bytes(), "front.jpg": picture()}
    answer = post(client, "download", recipe, files=files)
    assert answer.headers["Content-Disposition"].endswith("''A%20_b_%C3%A9%20_c_.zip")
    assert not [*server.folder.rglob("*.jpg"), *server.temporary.rglob("*.jpg")]
    Path("mine.zip").write_bytes(answer.content)
    assert run("book", "mine.zip", "-o", "again.pdf", "--cover").exit_code == 0
    for ending in ("pdf", "cover.pdf"):
        assert Path(f"again.{ending}").read_bytes() == members(answer.content)[f"book.{ending}"]
    opened = client.post("/_/book/open", files={"files": ("mine.zip", answer.content)}).json()
    assert opened["recipe"]["title"] == recipe["title"]
    assert set(opened["files"]) == {*files, "book.puzzles.jsonl"}


def test_it_is_the_command_s_book_and_a_next_volume_has_other_puzzles(client, run):
    first = post(client, "download").content
    Path("a.toml").write_text(
        'seed=1\nprint_on_demand=false\nlessons=false\n[[section]]\norder=3\nlevel="easy"\ncount=3'
    )
    run("book", "a.toml", "-o", "a.pdf")
    assert Path("a.pdf").read_bytes() == members(first)["book.pdf"]
    second = post(client, "download", {"exclude": ["one.zip"]}, files={"one.zip": first}).content
    assert len(grids(first) | grids(second)) == 6


def test_a_book_of_the_last_release_opens(client):
    folder = Path(__file__).parents[1] / "books" / "release-2"
    files = [("files", (path.name, path.read_bytes())) for path in folder.iterdir()]
    sections = client.post("/_/book/open", files=files).json()["sections"]
    assert all(section["saved"] for section in sections)


@pytest.mark.parametrize(
    "key", ["font", "lang", "cover_image", "exclude", "shape", "files", "saved"]
)
def test_a_recipe_names_no_file_of_the_server(client, server, key):
    (secret := server.folder / "secret.txt").write_text("0 0 1\n0 1 1\n")
    in_section = key in ("shape", "files", "saved")
    for path in (str(secret), "../../secret.txt"):
        table = {key: path} | ({"numbers": [1, 1]} if key == "saved" else {})
        text = "[[section]]\n" * in_section + "\n".join(
            f"{name} = {json.dumps(value)}" for name, value in table.items()
        )
        archive = zipped({Path("book.resolved.toml"): text.encode()})
        for answer in (
            post(client, "preview", **{"sections": [table]} if in_section else {"recipe": table}),
            client.post("/_/book/open", files={"files": ("a.zip", archive)}),
        ):
            assert "secret.txt, which was not uploaded" in answer.json()["error"]


@pytest.mark.parametrize("name", ["one.toml", "ONE.TOML", "one.pdf"])
def test_an_excluded_recipe_is_not_followed(client, server, name):
    text = f'[[section]]\nsaved = "{server.folder}/log"\nnumbers = [1, 1]\n'.encode()
    answer = post(client, "preview", {"exclude": [name]}, files={name: text})
    assert (answer.json()["field"], "will not do" in answer.json()["error"]) == ("exclude", True)


@pytest.mark.parametrize("name", ["../a", "/a/b", "C:\\a", "C:a", "..", "", "a/", "NUL", "a\0b"])
def test_a_plain_name_stays_in_its_folder(tmp_path, name):
    (path := tmp_path / plain_name(name)).write_text("")
    assert list(tmp_path.iterdir()) == [path] and plain_name(path.name) == path.name


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"PK not really", "damaged"),
        (zipped({Path("a.txt"): b""}), "one recipe"),
        (zipped({Path("a.toml"): bytes(51 * 10**6)}), "50 MB"),
    ],
    ids=["damaged", "empty", "bomb"],
)
def test_a_bad_zip_is_told(client, data, said):
    assert said in client.post("/_/book/open", files={"files": ("a.zip", data)}).json()["error"]


@pytest.mark.parametrize(
    ("recipe", "sections", "field", "said"),
    [
        ({"pages": "700"}, SECTIONS, "pages", "600 Seiten"),
        ({}, [{"count": "300"}] * 2, "count", "500 Rätsel"),
        ({}, [{}, {"order": 16}], "order@2", "Abschnitt 2: „Größe“: In der App"),
        ({}, [{}, {"count": "x"}], "count@2", "Abschnitt 2: „Anzahl der Rätsel“ braucht"),
        ({"isbn": "123"}, SECTIONS, "isbn", "13 Ziffern"),
        ({}, [7], None, "nicht lesen"),
    ],
)
def test_bad_input_names_its_field(client, recipe, sections, field, said):
    answer = post(client, "preview", recipe, sections, headers={"Accept-Language": "de"})
    assert (answer.status_code, answer.json()["field"]) == (422, field)
    assert said in answer.json()["error"]


def test_a_draft_survives_a_reload_and_its_book_opens_again(visit):
    page = visit("/book")
    for _ in range(2):
        page.get_by_title("Remove this section").last.click()
    page.get_by_title("Move up").last.click()
    page.locator("[name=title]").fill("Winter")
    page.locator("[name=subtitle]").fill(" ")
    page.get_by_title("Teal").first.click()
    page.locator("[name='count@2']").fill("few")
    upload = {"name": "front.jpg", "mimeType": "image/jpeg", "buffer": picture()}
    page.locator("[name=cover_image]").set_input_files(upload)
    settled(page).reload()
    settled(page).locator(".field:has([name='count@2'])").get_by_role("alert").wait_for()
    assert page.locator("[name='level@1']").input_value() == "medium"
    page.locator("[name='count@2']").fill("4")
    assert "pages, with a spine of" in settled(page).locator("#facts").inner_text()

    def downloaded(page):
        with page.expect_download(timeout=60_000) as download:
            page.locator("#download").click()
        assert download.value.suggested_filename == "Winter.zip"
        return Path(download.value.path()).read_bytes()

    first, other = downloaded(page), settled(visit("/book"))
    assert members(first)["front.jpg"] == upload["buffer"]
    assert b'subtitle = ""' in members(first)["book.resolved.toml"]
    other.locator("#opened").set_input_files({**upload, "name": "Winter.zip", "buffer": first})
    other.get_by_text("It keeps the puzzles").first.wait_for()
    again = members(downloaded(other))
    assert all(again[name] == members(first)[name] for name in ("book.pdf", "book.cover.pdf"))
    other.get_by_role("button", name="Make them anew").last.click()
    assert other.locator("[name='count@2']").input_value() == "4"
