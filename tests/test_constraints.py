"""constraints.txt keeps up with pyproject.toml. If not, run `make constraints`."""

import tomllib
from itertools import chain
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent


def pins():
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    return [Requirement(line) for line in lines if not line.startswith("#")]


def test_each_line_is_a_name_and_a_version():
    for pin in pins():
        assert [bound.operator for bound in pin.specifier] == ["=="], pin


def test_every_requirement_is_pinned_within_its_bounds():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    lines = chain(
        settings["build-system"]["requires"],
        settings["project"]["dependencies"],
        *settings["project"]["optional-dependencies"].values(),
    )
    pinned = [(pin.name, bound.version) for pin in pins() for bound in pin.specifier]
    for required in map(Requirement, lines):
        versions = [version for name, version in pinned if name == canonicalize_name(required.name)]
        assert versions or required.name == "dominosa", required
        assert all(version in required.specifier for version in versions), required
