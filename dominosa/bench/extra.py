"""The libraries that come only with the extra `bench`."""

from importlib.util import find_spec

from dominosa.core.errors import InputError


def require_extra(module: str, purpose: str) -> None:
    if not find_spec(module):
        raise InputError(f"{purpose} needs an extra: pip install 'dominosa[bench]'")
