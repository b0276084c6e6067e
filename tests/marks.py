"""Marks that several test files share."""

import pytest

from dominosa._kernel import is_compiled

slow_if_interpreted = pytest.mark.skipif(
    not is_compiled(), reason="takes minutes without the compiled kernel"
)
