"""A puzzle as the input of other people's solvers: DIMACS CNF, MiniZinc, and Knuth's DLX."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from dominosa.core.cells import slot_name
from dominosa.formats.base import WriteContext
from dominosa.kinds import Entry

if TYPE_CHECKING:
    from dominosa.kinds.problem import Constraint, Problem

_CELLS = "The cell r2c5 is in row 2 and column 5, counting from 1 at the top left."


def write_dimacs(entry: Entry, context: WriteContext) -> str:
    from dominosa.formats.cnf import Cnf

    problem = _problem(entry)
    cnf = Cnf(problem)
    remarks = ["Each solution of the puzzle is exactly one model.", *_legend(problem, "{}")]
    if cnf.variables > len(problem.meanings):
        first = len(problem.meanings) + 1
        remarks.append(f"{first} to {cnf.variables}: counters, which the other variables fix")
    clauses = (" ".join(map(str, [*clause, 0])) for clause in cnf.clauses)
    return _file("c", remarks, [f"p cnf {cnf.variables} {len(cnf.clauses)}", *clauses])


def write_minizinc(entry: Entry, context: WriteContext) -> str:
    problem = _problem(entry)
    variables = f"array[1..{len(problem.meanings)}] of var bool: x;"
    constraints = map(_minizinc_constraint, problem.constraints)
    return _file("%", _legend(problem, "x[{}]"), [variables, *constraints, "solve satisfy;"])


def write_dlx(entry: Entry, context: WriteContext) -> str:
    """For a grid, whose constraints are all items: they have names, and negate nothing."""
    problem = _problem(entry)
    primary: list[str] = []
    secondary: list[str] = []
    options: list[list[str]] = [[] for _ in problem.meanings]
    for literals, least, most, name in problem.constraints:
        if most > 1:
            primary.append(f"{most}|{name}" if least == most else f"{least}:{most}|{name}")
        else:
            (primary if least else secondary).append(name)
        for variable in literals:
            options[variable].append(name)
    remarks = ["The items are the cells and the tiles. An option lays a tile on two cells.", _CELLS]
    if any("|" in item for item in primary):
        remarks.append("Items with multiplicities need a solver like DLX3.")
    items = [*primary, "|", *secondary] if secondary else primary
    return _file("|", remarks, map(" ".join, [items, *options]))


def _problem(entry: Entry) -> "Problem":
    if entry.kind.is_grid:
        from dominosa.kinds.problem import problem_of

        return problem_of(entry.puzzle)
    from dominosa.squares import Layout, puzzles
    from dominosa.squares.solvers import problem

    subject = entry.subject  # a layout stands for its figure, as it does in a count
    given = puzzles.as_clue_puzzle(subject.figure if isinstance(subject, Layout) else subject)
    return problem.problem_of(given.figure, given.clues)


def _legend(problem: "Problem", name: str) -> Iterator[str]:
    yield f"{_CELLS} The variables say:"
    for number, meaning in enumerate(problem.meanings, 1):
        text = meaning if isinstance(meaning, str) else f"a domino lies on {slot_name(meaning)}"
        yield f"{name.format(number)}: {text}"


def _minizinc_constraint(constraint: "Constraint") -> str:
    literals, least, most, about = constraint
    terms = ", ".join(f"x[{one + 1}]" if one >= 0 else f"not x[{-one}]" for one in literals)
    bound = f"= {most}" if least == most else f">= {least}" if least else f"<= {most}"
    return f"constraint sum([{terms}]) {bound};" + (f" % {about}" if about else "")


def _file(comment_mark: str, remarks: Iterable[str], lines: Iterable[str]) -> str:
    return "\n".join([*(f"{comment_mark} {remark}" for remark in remarks), *lines, ""])
