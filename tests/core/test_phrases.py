import copy
import json
import pickle
from datetime import date
from pathlib import Path

import pytest

import dominosa
from dominosa import InputError
from dominosa.core.phrases import Listing, Phrase, language_codes
from dominosa.core.wording import gaps, load_language, wording_warnings
from dominosa.render.fonts import load_typeface

VERSION_1 = Path(__file__).with_name("wording-version-1.toml")
LANGUAGES = Path(dominosa.__file__).parent / "core" / "languages"
FIRST, LATER = date(2027, 3, 1), date(2027, 1, 25)


def forms(language):
    return [
        *(language.tell(Listing(tuple("abc"), word)) for word in ("and", "or")),
        *map(language.count, (1000, 12345)),
        *map(language.date, (FIRST, LATER)),
    ]


@pytest.fixture
def worded(tmp_path):
    def load(text):
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        return load_language(tmp_path / "mine.toml")

    return load


@pytest.mark.parametrize("code", language_codes())
def test_a_language_keeps_the_gaps_and_the_font_has_every_letter(code):
    language, english = load_language(code), load_language("en").phrases
    for key in language.phrases.keys() & english.keys():
        if not key.endswith("_one"):
            assert gaps(language.phrases[key]) == gaps(english[key]), key
    dates = [language.date(date(2027, month, 1)) for month in range(1, 13)]
    for bold in (False, True):
        text = "".join([*language.phrases.values(), *forms(language), *dates])
        assert load_typeface().width(text, bold) > 0


@pytest.mark.parametrize("code", [code for code in language_codes() if code != "en"])
def test_a_translation_keeps_none_of_the_settings_of_english(code):
    phrases = load_language(code).phrases
    assert phrases["locale.code"].startswith(code) and phrases["play.language"] == code
    for key in ("list.and", "list.or", "page.thousands"):
        assert phrases.get(key) != load_language("en").phrases[key]


@pytest.mark.parametrize("code", language_codes())
def test_a_language_s_files_joined_are_a_wording_that_says_the_same(worded, code):
    joined = worded("\n".join(path.read_text("utf-8") for path in (LANGUAGES / code).iterdir()))
    assert joined.phrases == load_language(code).phrases
    assert forms(joined) == forms(load_language(code))


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", "a, b and c|a, b or c|1,000|12,345|1 March 2027|25 January 2027"),
        ("de", "a, b und c|a, b oder c|1.000|12.345|1. März 2027|25. Januar 2027"),
        ("es", "a, b y c|a, b o c|1000|12.345|1 de marzo de 2027|25 de enero de 2027"),
        ("fr", "a, b et c|a, b ou c|1\xa0000|12\xa0345|1er mars 2027|25 janvier 2027"),
        ("pl", "a, b i\xa0c|a, b lub c|1000|12\xa0345|1 marca 2027|25 stycznia 2027"),
    ],
)
def test_lists_numbers_and_dates(code, said):
    assert forms(load_language(code)) == said.split("|")


def test_polish_has_three_plural_forms():
    said = [load_language("pl").say("cover.count", count=count) for count in (1, 2, 5, 12, 22)]
    assert said == ["1 zadanie", "2 zadania", "5 zadań", "12 zadań", "22 zadania"]


def test_a_phrase_is_english_text_that_any_language_can_say():
    phrase = Phrase("page.answers_to", title=Listing(("a", Phrase("level.easy"), "c", "d"), most=2))
    assert json.dumps(phrase) == '"a, Easy and 2 more: answers"'
    for same in (phrase, copy.deepcopy(phrase), pickle.loads(pickle.dumps(phrase))):
        assert load_language("pl").tell(same) == "a, Łatwe i\u00a0jeszcze 2: rozwiązania"


def test_a_wording_of_version_1_has_its_effect():
    language = load_language(VERSION_1)
    said = "a, b & c|a, b / c|1'000|12'345|the first of Lenten, 2027|Wolf 25, 2027"
    assert forms(language) == said.split("|")
    assert language.tell(Listing(tuple("abc"), most=1)) == "a & 2 others"
    ways = [language.say("caption.solutions", count=count) for count in (0, 1, 21)]
    assert ways == ["0 ways", "One way", "21 ways"]


def test_english_fills_in_for_own_wording(worded):
    assert forms(worded("")) == forms(load_language("en"))
    language = worded('[month]\n1 = "Jan."')
    assert [language.date(LATER), language.say("page.name")] == ["25 Jan. 2027", "Name"]


def test_own_wording_may_name_its_locale(worded):
    language = worded('[locale]\ncode = "cs-CZ"\n[cover]\ncount_few = "{count} úlohy"')
    assert [language.say("cover.count", count=count) for count in (3, 5)] == [
        "3 úlohy",
        "5 puzzles",
    ]
    assert language.date(LATER) == "25. ledna 2027"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[page]\nanswers_to = "{title.upper}"', r"page.answers_to: it has no gap \{title.upper\}"),
        ('[page]\nanswers_to = "{title:>9999999}"', "it has no gap"),
        ('[page]\nname = "{"', "a brace is left open"),
        ("[page]\nname = 3", "text in quotes"),
        ('name = "x"', "must stand in a table"),
        ("[page", "not valid TOML"),
        ('[locale]\ncode = "Elvish"', "locale.code: 'Elvish' is not a locale"),
        ("version = 2", "upgrade dominosa"),
    ],
)
def test_bad_wording_is_refused(worded, text, message):
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        worded(text)


def test_a_phrase_that_we_no_longer_have_is_harmless(worded, tmp_path):
    language = worded('[page]\ngone = "{any} thing"\nname = "Pupil"\n[month]\n13 = "x"')
    assert language.say("page.name") == "Pupil"
    [warning] = wording_warnings(tmp_path / "mine.toml")
    assert warning.endswith("there is no phrase page.gone or month.13, so that wording is ignored")
