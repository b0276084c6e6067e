import ast
import subprocess
import sys
from pathlib import Path

import pytest

import dominosa
from tests.oracle import PUZZLES

PACKAGE = Path(dominosa.__file__).parent
STEPS = [
    "_kernel core",
    "games render pictures",
    "kinds",
    "grids squares",
    "formats page",
    "books bench",
    "actions",
    "cli web",
]
HEIGHT = {name: height for height, step in enumerate(STEPS) for name in step.split()}


def imported_packages(node):
    if isinstance(node, ast.FunctionDef) and node.name == "_repr_svg_":
        return
    if isinstance(node, ast.Import | ast.ImportFrom):
        prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
        for alias in node.names:
            top, *rest = (prefix + alias.name).split(".")
            if top == "dominosa" and rest != ["__version__"]:
                yield rest[0]
    for child in ast.iter_child_nodes(node):
        yield from imported_packages(child)


@pytest.mark.parametrize("package", HEIGHT)
def test_imports_run_one_way(package):
    for path in (PACKAGE / package).rglob("*.py"):
        if path == PACKAGE / "squares" / "reading.py":  # two public names for the one reader
            continue
        module = ast.parse(path.read_text("utf-8"))
        if path == PACKAGE / "kinds" / "__init__.py":  # it names the families' types, for mypy
            module.body = [node for node in module.body if not isinstance(node, ast.If)]
        for other in set(imported_packages(module)) - {package}:
            if (path, other) == (PACKAGE / "cli" / "app.py", "web"):  # the command that serves it
                continue
            assert HEIGHT[other] < HEIGHT[package], f"{path} imports {other}"
            assert package not in ("games", "render") or other == "core", f"{path} imports {other}"


def imported_by(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "dominosa", *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["solve", PUZZLES / "classic.txt", "--solver", "native"],
        ["count", PUZZLES / "most-solutions.txt"],
        ["hint", PUZZLES / "classic.txt"],
        ["generate", "--no-verify"],
    ],
)
def test_a_light_command_imports_nothing_heavy(arguments):
    modules = imported_by(arguments)
    assert "click" in modules
    assert modules.isdisjoint(["ortools", "reportlab", "numpy", "rich"])


@pytest.mark.parametrize("arguments", [["solve", PUZZLES / "classic.txt"], ["generate"]])
def test_cp_sat_starts_without_pandas(arguments):
    modules = imported_by(arguments)
    assert "ortools" in modules
    assert modules.isdisjoint(["pandas", "numpy"])


def test_one_file_knows_the_undocumented_half_of_cp_sat():
    users = [path for path in PACKAGE.rglob("*.py") if "cp_model_helper" in path.read_text("utf-8")]
    assert users == [PACKAGE / "kinds" / "sat.py"]


@pytest.mark.parametrize("command", ["solve", "count", "convert"])
def test_a_command_that_says_no_phrase_loads_no_language(command):
    assert "tomllib" not in imported_by([command, PUZZLES / "classic.txt"])
