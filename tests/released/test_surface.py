from pathlib import Path

import dominosa
from tests.released.surface import facts

REWORDED = {
    # The default is now "auto", which is medium unless the new `score` is given.
    "dominosa.generate_batch: needs no level = medium",
    # The default is now "auto", which gives the same counts, and finishes many more.
    "dominosa.squares.count: needs no solver = cpsat",
}


def test_all_that_was_released_is_still_offered(run):
    offered = set(facts()) | REWORDED
    releases = Path(__file__).parent.glob("version-*.txt")
    promised = [fact for path in releases for fact in path.read_text("utf-8").splitlines()]
    assert promised
    assert [fact for fact in promised if fact not in offered] == []
    assert next(dominosa.generate_batch(1, verify=False)).level == "medium"
