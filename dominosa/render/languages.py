"""Page text. A language is one file in data/languages."""

import tomllib
from functools import cache
from pathlib import Path

from dominosa.core.errors import InputError

_FOLDER = Path(__file__).with_name("data") / "languages"


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        tables = tomllib.loads((_FOLDER / f"{code}.toml").read_text(encoding="utf-8"))
        self.phrases: dict[str, str] = {
            f"{name}.{key}": text for name, table in tables.items() for key, text in table.items()
        }

    def say(self, key: str, **values: object) -> str:
        return self.phrases[key].format(**values)

    def count(self, number: int) -> str:
        return f"{number:,}".replace(",", self.say("page.thousands"))


def language_codes() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


@cache
def load_language(code: str) -> Language:
    if code not in language_codes():
        raise InputError(f"{code!r} is not a language; choose from {', '.join(language_codes())}")
    return Language(code)
