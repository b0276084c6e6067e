"""How hard a clue puzzle is."""

from dataclasses import replace

from dominosa.core.deadline import Deadline
from dominosa.core.errors import TimeLimitError
from dominosa.core.position import NO_PROGRESS
from dominosa.core.verdicts import Level, Verdict
from dominosa.kinds.reasoning import Grade
from dominosa.squares.deduction.candidates import candidates_of
from dominosa.squares.deduction.engine import Deduction
from dominosa.squares.deduction.rules import Rule
from dominosa.squares.puzzles import AnyFigure, CluePuzzle, Layout, as_clue_puzzle
from dominosa.squares.solve import Outcome, judge, judge_position
from dominosa.squares.solvers import Solver, quickest_solver


def grade(
    puzzle: AnyFigure | str, *, from_position: bool = False, time_limit: float | None = None
) -> Grade:
    """The level of the hardest rule needed, and a score that orders the puzzles of a level.

    `from_position` grades what the player's moves leave.
    """
    puzzle = as_clue_puzzle(puzzle)
    if not from_position:
        puzzle = replace(puzzle, progress=NO_PROGRESS)
    deadline = Deadline(time_limit)
    outcome = judge_position(puzzle, quickest_solver(puzzle.figure), deadline)
    if outcome.verdict is Verdict.UNKNOWN:
        raise TimeLimitError
    if outcome.verdict is not Verdict.UNIQUE or outcome.layout is None:
        return Grade(outcome.verdict)
    return grade_unique(puzzle, outcome.layout, deadline)


def grade_unique(puzzle: CluePuzzle, answer: Layout, deadline: Deadline) -> Grade:
    """The grade of a puzzle whose position leaves just this answer."""
    deduction = Deduction.start(puzzle.clues, answer, deadline)
    if puzzle.progress:
        deduction.known = known_facts(puzzle)
    findings = list(deduction.explanation(Level.FIENDISH))
    rules = [each.rule for finding in findings for each in (finding, *finding.inner)]
    used = tuple(rule for rule in Rule if rule in rules)
    level = max((rule.level for rule in used), default=Level.EASY)
    return Grade(Verdict.UNIQUE, level, sum(rule.weight for rule in rules), used)


def judged(puzzle: CluePuzzle, deadline: Deadline, solver: Solver | None = None) -> Outcome:
    """The outcome, by default from the quicker solver. Out of time, it raises TimeLimitError."""
    outcome = judge(puzzle.figure, puzzle.clues, solver or quickest_solver(puzzle.figure), deadline)
    if outcome.verdict is Verdict.UNKNOWN:
        raise TimeLimitError
    return outcome


def known_facts(puzzle: CluePuzzle) -> int:
    """What the clues and the player's moves show at a glance."""
    candidates, progress = candidates_of(puzzle.figure), puzzle.progress
    known = candidates.given(puzzle.clues) | candidates.among((), progress.walls)
    return known | candidates.taking(candidates.among(progress.numbers, progress.placed))
