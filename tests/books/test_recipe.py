from dataclasses import replace
from pathlib import Path

import pytest

from dominosa.books.recipe import Recipe, read_recipe, recipe_text
from dominosa.core.errors import InputError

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


def test_an_isbn_is_kept_as_typed(read):
    assert read('isbn = "978-0-00-000000-2"').isbn == "978-0-00-000000-2"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("titel = 'A'", "titel: there is no such key; did you mean title?"),
        ("title = 5", "title: must be text in quotes, not 5"),
        ("title = A", "not valid TOML.*line 1"),
        ("count = 5", r"count: .* belongs in a \[\[section\]\]"),
        ("version = 2", "version: .* upgrade dominosa"),
        ("trim = '60x90'", "trim: must be inches"),
        ("margin = nan", "margin: must be a number of inches"),
        ("seed = true", "seed: must be a whole number, not true"),
        ("pips = 'yes'", "pips: must be true or false"),
        ("per_page = true", "per_page: must be 1, 2, 4 or 6"),
        ("lang = 'xx'", "lang: .*xx' is not a language; choose from de, en"),
        ("isbn = '978-0-00-000000-3'", "isbn: the check digit"),
        ("isbn = '12345'", "isbn: must be 13 digits"),
        ("[section]\ncount = 5", "section: .* double brackets"),
        ("[[sections]]\ncount = 5", "sections: .* did you mean section?"),
        ("[[section]]\n[[section]]\ncount = 0", "section 2: count: must be a whole number from 1"),
        ("[[section]]\nlevel = 'tough'", "section 1: level: must be easy, medium"),
        ("[[section]]\nseed = 1", "seed: .* belongs above"),
        ("[[section]]\nfiles = []", "files: the list is empty"),
        ("[[section]]\nfiles = ['a']\norder = 3", "order: this key does not go with files"),
        ("[[section]]\nkind = 'squares'\norder = 6", 'order: .* with kind = "squares"'),
        ("[[section]]\nkind = 'squares'\nfiles = 'a'\ngivens = 1", "givens: .* with kind"),
        ("[[section]]\nfiles = 'a'\ntiles = 'six'", "tiles: cannot read"),
        ('font = "a\\u0000"', "font: .* NUL"),
        ('[[section]]\nfiles = ["a\\u0000"]', "files: .* NUL"),
        ("paper = 'blue'", "paper: must be white or cream"),
        ("cover_colour = '#12'", "cover_colour: must be navy"),
        ("[[section]]\nkind = 'squares'\nlevel = 'expert'", "level: must be easy, medium or hard"),
        ("[[section]]\nsaved = 'a'", "numbers: this key is needed"),
    ],
)
def test_a_mistake_names_its_key(read, text, message):
    with pytest.raises(InputError, match=rf"book\.toml: .*{message}"):
        read(text)
