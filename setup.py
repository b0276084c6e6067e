"""Compile the kernel. Without a C compiler the install goes on, and the same source is used."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Cython's array support is built once instead of into every module, which is several times faster.
SHARED = "dominosa._kernel._cython"
modules = [
    str(types.with_suffix(".py")) for types in sorted(Path("dominosa/_kernel").glob("*.pxd"))
]

extensions = cythonize(
    [Extension(SHARED, ["_cython.c"]), *modules],
    shared_utility_qualified_name=SHARED,
    build_dir="build/cython",
    compiler_directives={
        "language_level": 3,
        "annotation_typing": False,  # the C types are in the .pxd files
        "infer_types": True,
        "boundscheck": False,
        "wraparound": False,
        "initializedcheck": False,
        "cdivision": True,
    },
)
for extension in extensions:
    extension.optional = True
    if os.name == "posix":
        extension.extra_compile_args = ["-O2", "-g0"]  # less than half the usual build time

setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})
