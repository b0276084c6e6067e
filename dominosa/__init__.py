"""Generate, print, solve and count domino puzzles.

The public API is `__all__`, here and in `dominosa.squares`, `dominosa.games` and `dominosa.bench`.
Every other module is private, and may change. `__init__.pyi` lists the names, and each is imported
on first use, so that a command loads only what it needs.
"""

import lazy_loader

__version__ = "2.0.0"

__getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
__all__ = [name for name in _names if name not in ("bench", "games", "squares")]
