"""A problem as clauses, with exactly one model for each solution."""

from itertools import combinations

from dominosa.kinds.problem import Constraint, Problem

_MOST_PAIRWISE = 16


class Cnf:
    """Literals are DIMACS's: the problem's variable 0 is 1, and its negation -1.

    Longer counts go through a sorting network (Batcher's odd-even merge), cut off above the bound.
    Its wires are new variables, each defined both ways, so that they add no models.
    """

    def __init__(self, problem: Problem) -> None:
        self.variables = len(problem.meanings)
        self.clauses: list[list[int]] = []
        for constraint in problem.constraints:
            self._add(constraint)

    def _add(self, constraint: Constraint) -> None:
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
