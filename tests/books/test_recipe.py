from dataclasses import replace
from pathlib import Path

import pytest

from dominosa.books.recipe import Recipe, Section
from dominosa.books.recipe_file import parse_recipe, read_recipe, recipe_of, recipe_text, relocated
from dominosa.core.errors import InputError
from dominosa.core.options import options_of

SAMPLE = Path(__file__).parents[2] / "puzzles" / "book.toml"


@pytest.fixture
def read(tmp_path):
    def read_(content):
        path = tmp_path / "book.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return replace(read_recipe(path), path=None)

    return read_


def test_an_empty_recipe_is_the_default_book(read):
    assert read("") == Recipe()


def test_the_sample_survives_being_written_and_read(read, tmp_path):
    recipe = replace(read(SAMPLE.read_text()), title='"Ż" \\ \n\t😀', font=str(tmp_path / "a.ttf"))
    assert sum(section.count for section in recipe.sections) == 90
    assert read(recipe_text(recipe, tmp_path)) == recipe


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_recipe_saved_on_windows(read, encoding):
    recipe = read('title = "Café"\r\nclosing = """a\r\n\r\nb"""\r\n'.encode(encoding))
    assert (recipe.title, recipe.closing) == ("Café", "a\n\nb")


def test_file_names_start_from_the_recipe_s_folder(read, tmp_path):
    [section] = read('[[section]]\nfiles = "a.txt"').sections
    assert section.files == (str(tmp_path / "a.txt"),)


def test_a_form_gives_the_same_recipe_as_a_file():
    form = {"seed": "7", "pips": "on", "paper": "Cream", "section": [{"level": "HARD"}]}
    text = "seed = 7\npips = true\npaper = 'cream'\n[[section]]\nlevel = 'hard'"
    assert recipe_of(form) == parse_recipe(text)


def test_every_file_that_a_recipe_names_is_known_without_opening_it():
    sections = [{"shape": "e.txt"}, {"files": ["f", "g"]}, {"saved": "h", "numbers": [1, 2]}]
    table = {"lang": "a", "font": "b", "cover_image": "c", "exclude": "d", "section": sections}
    names = []
    relocated(recipe_of(table), lambda name: names.append(name) or name)
    assert sorted(names) == [*"abcd", "e.txt", *"fgh"]
    harmless = recipe_of({"lang": "DE", "section": [{"shape": "##\n##"}]})
    assert relocated(harmless, pytest.fail) == harmless


def test_the_manual_has_every_key():
    manual = (SAMPLE.parents[1] / "docs" / "books.md").read_text(encoding="utf-8")
    assert not [
        key for key in (*options_of(Recipe), *options_of(Section)) if f"`{key}`" not in manual
    ]


def test_an_isbn_is_kept_as_typed(read):
    assert read('isbn = "978-0-00-000000-2"').isbn == "978-0-00-000000-2"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("titel = 'A'", "no key 'titel'; did you mean title?"),
        ("title = 5", "title: must be text in quotes, not 5"),
        ("title = A", "not valid TOML.*line 1"),
        ("count = 5", r"count: .* belongs in a \[\[section\]\]"),
        ("version = 3", "version: .* upgrade dominosa"),
        ("trim = '60x90'", "trim: must be inches"),
        ("margin = nan", "`margin` must be from 0 to 2, not nan"),
        ("seed = true", "seed: must be a number, not true"),
        ("pips = 'maybe'", "pips: must be true or false"),
        ("per_page = 3", "`per_page` must be 1, 2, 4 or 6, not 3"),
        ("path = 'a'", "no key 'path'"),
        ("isbn = 9780000000002", "isbn: must be text in quotes"),
        ("[[section]]\nLevl = 'easy'", "section 1: .*'Levl'; did you mean level?"),
        ("[[section]]\nsaved = 'a'\nnumbers = [2, 1]", "numbers: give a first and a last"),
        ("isbn = '978-0-00-000000-3'", "isbn: the check digit"),
        ("isbn = '12345'", "isbn: must be 13 digits"),
        ("[section]\ncount = 5", "section: .* double brackets"),
        ("[[sections]]\ncount = 5", "'sections'; did you mean section?"),
        (
            "[[section]]\n[[section]]\ncount = 0",
            "section 2: `count` must be from 1 to 10,000, not 0",
        ),
        ("[[section]]\nlevel = 'tough'", "section 1: level: .*'easy', 'medium'"),
        ("[[section]]\nseed = 1", "seed: .* belongs above"),
        ("[[section]]\nfiles = []", "files: the list is empty"),
        ("[[section]]\nfiles = ['a']\norder = 3", "order: this key does not go with .*`files`"),
        ("[[section]]\nkind = 'squares'\norder = 6", "order: .* with `kind='squares'`"),
        ("[[section]]\nkind = 'squares'\nfiles = 'a'\ngivens = 1", "givens: .* with `kind"),
        ("[[section]]\nfiles = 'a'\ntiles = 'six'", "tiles: cannot read"),
        ("paper = 'blue'", "`paper` must be white or cream, not 'blue'"),
        ("cover_colour = '#12'", "cover_colour: must be navy"),
        (
            "[[section]]\nkind = 'squares'\nlevel = 'expert'",
            "choose `level='easy'`, .* or `level='hard'`$",
        ),
        ("[[section]]\nsaved = 'a'", "numbers: this key is needed"),
    ],
)
def test_a_mistake_names_its_key(read, text, message):
    with pytest.raises(InputError, match=rf"book\.toml: .*{message}"):
        read(text)
