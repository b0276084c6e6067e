from string import Formatter

import pytest

from dominosa.render.fonts import load_typeface
from dominosa.render.languages import language_codes, load_language


def gaps(language):
    return {
        key: {name for _, name, _, _ in Formatter().parse(text) if name}
        for key, text in language.phrases.items()
    }


@pytest.mark.parametrize("code", language_codes())
def test_a_language_has_every_phrase_and_the_font_every_letter(code):
    language = load_language(code)
    assert gaps(language) == gaps(load_language("en"))
    for bold in (False, True):
        assert load_typeface().width("".join(language.phrases.values()), bold) > 0
