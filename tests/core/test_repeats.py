from itertools import cycle

import pytest

from dominosa import GaveUpError
from dominosa.core.repeats import distinct


def test_it_takes_no_more_than_it_needs_and_closes_the_source():
    source, seen = (letter for letter in "aAbcBde"), {"c"}
    assert list(distinct(source, 3, str.lower, seen=seen)) == ["a", "b", "d"]
    assert (seen, list(source)) == (set("abcd"), [])


@pytest.mark.parametrize("source", ["ab", cycle("ab")])
def test_it_gives_up_after_what_it_found(source):
    found = []
    with pytest.raises(GaveUpError, match="only 2 different puzzles of the 3 asked for"):
        found.extend(distinct(source, 3, str))
    assert found == ["a", "b"]
