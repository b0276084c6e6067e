import tomllib
from pathlib import Path

from dominosa.core.wording import load_language

WORDING = Path(__file__).with_name("wording.toml")


def test_every_released_phrase_can_still_be_reworded():
    tables = tomllib.loads(WORDING.read_text("utf-8"))
    del tables["version"]
    assert len(load_language(WORDING).phrases) == sum(map(len, tables.values()))
