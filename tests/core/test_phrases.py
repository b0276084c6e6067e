import copy
import json
import pickle

import pytest

from dominosa import InputError
from dominosa.core.phrases import Listing, Phrase, gaps, language_codes, load_language
from dominosa.render.fonts import load_typeface


@pytest.mark.parametrize("code", language_codes())
def test_a_language_keeps_the_gaps_and_the_font_has_every_letter(code):
    phrases, english = load_language(code).phrases, load_language("en").phrases
    for key, phrase in phrases.items():
        if key.endswith("_one"):
            assert gaps(phrase) <= gaps(english[key.removesuffix("_one")]), key
        else:
            assert gaps(phrase) == gaps(english[key]), key
    for bold in (False, True):
        assert load_typeface().width("".join(phrases.values()), bold) > 0


def test_a_phrase_is_english_text_that_any_language_can_say():
    phrase = Phrase("page.answers_to", title=Listing(("a", Phrase("level.easy"), "c", "d"), most=2))
    assert json.dumps(phrase) == '"a, Easy and 2 more: answers"'
    for same in (phrase, copy.deepcopy(phrase), pickle.loads(pickle.dumps(phrase))):
        assert load_language("pl").tell(same) == "a, Łatwe i\u00a0jeszcze 2: rozwiązania"


def test_own_wording_falls_back_to_english(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('version = 1\n[caption]\nsolutions = "{count} ways"\nsolutions_one = "One way"')
    language = load_language(path)
    said = [language.say("caption.solutions", count=count) for count in (1, 2)]
    assert [*said, language.say("page.name")] == ["One way", "2 ways", "Name"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[page]\nnmae = "x"', "no phrase page.nmae"),
        ('[page]\nanswers_to = "{title.upper}"', r"page.answers_to: it has no gap \{title.upper\}"),
        ('[page]\nanswers_to = "{title:>9999999}"', "it has no gap"),
        ('[page]\nname = "{"', "a brace is left open"),
        ("[page]\nname = 3", "text in quotes"),
        ('name = "x"', "must stand in a table"),
        ("[page", "not valid TOML"),
        ("version = 2", "upgrade dominosa"),
    ],
)
def test_bad_wording_is_refused(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=f"mine.toml: .*{message}"):
        load_language(tmp_path / "mine.toml")
