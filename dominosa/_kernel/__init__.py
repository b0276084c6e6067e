"""The hot loops: typed Python over flat integer arrays, compiled when the package is built.

Each module's C types are in the `.pxd` file of the same name. Arithmetic stays within those types
and never divides a negative number, so compiled and interpreted runs give the same output.
"""

import importlib
import os
import sys
from importlib.machinery import FileFinder, SourceFileLoader

if os.environ.get("DOMINOSA_INTERPRETED"):
    # A finder that knows only source files passes over the compiled modules beside them.
    sys.path_importer_cache[__path__[0]] = FileFinder(__path__[0], (SourceFileLoader, [".py"]))


def is_compiled() -> bool:
    return not str(importlib.import_module(f"{__name__}.board").__file__).endswith(".py")
