"""A library's private names may change in any release, so one is used only for a measured gain.

The reason stands on its line or just above, as `# Private: saves 3 ms of 4`.
"""

import ast
import re
from pathlib import Path

import pytest

import dominosa

DOCUMENTED = {"_asdict", "_exit", "_field_defaults", "_fields", "_make", "_replace"}
BY_NAME = {"getattr", "hasattr", "setattr"}


def is_private(name):
    return name.startswith("_") and not name.endswith("_") and name not in DOCUMENTED


def defined(node):
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
        yield from [node.attr] if getattr(node.value, "id", "") in ("self", "cls") else []
    elif isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "__slots__":
        yield from ast.literal_eval(node.value)


def reached(node):
    if isinstance(node, ast.Attribute):
        yield node.attr
    elif isinstance(node, ast.Call) and getattr(node.func, "id", "") in BY_NAME:
        yield from [node.args[1].value] if isinstance(node.args[1], ast.Constant) else []


def imported(node):
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:
            parts = f"{getattr(node, 'module', None) or ''}.{alias.name}".strip(".").split(".")
            yield from parts if parts[0] != "dominosa" else []


def unexplained(sources):
    """Private names that are used but not ours, and private methods that only a library calls."""
    nodes = [(path, node) for path, text in sources.items() for node in ast.walk(ast.parse(text))]
    ours = {name for _, node in nodes for name in defined(node)}
    used = {name for _, node in nodes for name in reached(node)}
    for path, node in nodes:
        suspects = [(node, name) for name in [*imported(node), *set(reached(node)) - ours]]
        if isinstance(node, ast.ClassDef) and node.bases:
            methods = [one for one in node.body if isinstance(one, ast.FunctionDef)]
            suspects += [(one, one.name) for one in methods if one.name not in used]
        for place, name in suspects:
            if is_private(name):
                near = sources[path].splitlines()[max(0, place.lineno - 3) : place.lineno]
                if not re.search(r"# Private: .*\d", " ".join(near)):
                    yield f"{path}:{place.lineno}: {name}"


def test_the_package_keeps_to_public_names():
    paths = Path(dominosa.__file__).parent.rglob("*.py")
    assert list(unexplained({path: path.read_text("utf-8") for path in paths})) == []


@pytest.mark.parametrize(
    "line",
    [
        "canvas._code.append(1)",
        "metrics._fonts = {}",
        "getattr(face, '_ttf')",
        "import numpy._core",
        "from click.types import _NumberRangeBase",
        "class Model(CpModel):\n    def _hook(self): pass",
    ],
)
def test_each_way_to_a_private_name_is_seen(line):
    assert list(unexplained({"a.py": line}))
    assert not list(unexplained({"a.py": f"{line}  # Private: 2 ms against 5"}))
