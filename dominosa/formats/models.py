"""A puzzle as the input of other people's solvers: DIMACS CNF, MiniZinc, and Knuth's DLX."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import TYPE_CHECKING

from dominosa.core.cells import slot_name
from dominosa.formats.base import WriteContext
from dominosa.kinds import Entry

if TYPE_CHECKING:
    from dominosa.kinds.problem import Constraint, Problem

_MOST_PAIRWISE = 16
_CELLS = "The cell r2c5 is in row 2 and column 5, counting from 1 at the top left."


def write_dimacs(entry: Entry, context: WriteContext) -> str:
    problem = exported_problem(entry)
    cnf = Cnf(problem)
    remarks = ["Each solution of the puzzle is exactly one model.", *_legend(problem, "{}")]
    if cnf.variables > len(problem.meanings):
        first = len(problem.meanings) + 1
        remarks.append(f"{first} to {cnf.variables}: counters, which the other variables fix")
    clauses = (" ".join(map(str, [*clause, 0])) for clause in cnf.clauses)
    return _file("c", remarks, [f"p cnf {cnf.variables} {len(cnf.clauses)}", *clauses])


def write_minizinc(entry: Entry, context: WriteContext) -> str:
    problem = exported_problem(entry)
    variables = f"array[1..{len(problem.meanings)}] of var bool: x;"
    constraints = map(_minizinc_constraint, problem.constraints)
    return _file("%", _legend(problem, "x[{}]"), [variables, *constraints, "solve satisfy;"])


def write_dlx(entry: Entry, context: WriteContext) -> str:
    """For a grid, whose constraints are all items: they have names, and negate nothing."""
    problem = exported_problem(entry)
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


def exported_problem(entry: Entry) -> "Problem":
    if entry.kind.is_grid:
        from dominosa.kinds.problem import problem_of

        return problem_of(entry.puzzle)
    from dominosa.squares import Layout, puzzles
    from dominosa.squares.solvers import problem

    subject = entry.any_figure  # a layout stands for its figure, as it does in a count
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


class Cnf:
    """A problem as clauses, with exactly one model for each solution.

    Literals are DIMACS's: the problem's variable 0 is 1, and its negation -1.

    Longer counts go through a sorting network (Batcher's odd-even merge), cut off above the bound.
    Its wires are new variables, each defined both ways, so that they add no models.
    """

    def __init__(self, problem: "Problem") -> None:
        self.variables = len(problem.meanings)
        self.clauses: list[list[int]] = []
        for constraint in problem.constraints:
            self._add(constraint)

    def _add(self, constraint: "Constraint") -> None:
        literals = [literal + 1 if literal >= 0 else literal for literal in constraint.literals]
        least, most = constraint.least, constraint.most
        if least > len(literals):
            self.clauses.append([])
            return
        if least == 1:
            self.clauses.append(literals)
        if most == 0:
            self.clauses += ([-literal] for literal in literals)
        elif most == 1 and len(literals) <= _MOST_PAIRWISE:
            self.clauses += ([-one, -other] for one, other in combinations(literals, 2))
        elif least > 1 or most < len(literals):
            wires = self._sorted(literals, most + 1)
            self.clauses += ([wire] for wire in wires[:least])
            self.clauses += ([-wire] for wire in wires[most:])

    def _sorted(self, literals: list[int], kept: int) -> list[int]:
        """Wires of which number k, from 0, says that more than k of the literals are true."""
        if len(literals) < 2:
            return literals
        halves = (self._sorted(half, kept) for half in (literals[::2], literals[1::2]))
        return self._merged(*halves)[:kept]

    def _merged(self, one: list[int], other: list[int]) -> list[int]:
        if not one or not other:
            return one + other
        if len(one) == len(other) == 1:
            return self._compared(one[0], other[0])
        first, *evens = self._merged(one[::2], other[::2])
        odds = self._merged(one[1::2], other[1::2])
        pairs = [wire for pair in zip(odds, evens, strict=False) for wire in self._compared(*pair)]
        return [first, *pairs, *odds[len(evens) :], *evens[len(odds) :]]

    def _compared(self, one: int, other: int) -> list[int]:
        either, both = self.variables + 1, self.variables + 2
        self.variables += 2
        self.clauses += [[-one, either], [-other, either], [one, other, -either]]
        self.clauses += [[one, -both], [other, -both], [-one, -other, both]]
        return [either, both]
