from pathlib import Path

from tests.released.surface import facts


def test_all_that_was_released_is_still_offered(run):
    offered = set(facts())
    releases = Path(__file__).parent.glob("version-*.txt")
    promised = [fact for path in releases for fact in path.read_text("utf-8").splitlines()]
    assert promised
    assert [fact for fact in promised if fact not in offered] == []
