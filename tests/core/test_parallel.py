import os

import pytest

from dominosa import GaveUpError
from dominosa.core.parallel import ordered_map


def test_results_keep_their_order():
    assert list(ordered_map(abs, range(0, -50, -1), jobs=2)) == list(range(50))


def test_a_dead_worker_is_an_error_and_not_a_hang():
    with pytest.raises(GaveUpError, match="died"):
        list(ordered_map(os._exit, [1], jobs=2))
