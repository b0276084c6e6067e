"""The seed of a run that was given none."""

import secrets

_SEEDS = 10**9


def new_seed() -> int:
    """Short enough to be noted down. A program that seeds `random` does not fix it."""
    return secrets.randbelow(_SEEDS)
