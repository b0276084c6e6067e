"""The grade of a clue puzzle, the next step from a player's position, and the whole solve."""

from collections.abc import Iterator
from dataclasses import replace

from dominosa.core.cells import slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.errors import NoSolutionError, TimeLimitError
from dominosa.core.phrases import Phrase
from dominosa.core.tiles import tile_name, tile_of
from dominosa.core.verdicts import Level, Verdict
from dominosa.logic import Grade, Hint, Step
from dominosa.squares.conditions import PairsOfCells, PinsLike, free_numbers
from dominosa.squares.deducing import Deduction, way_to
from dominosa.squares.facts import Options, options_of
from dominosa.squares.findings import Finding, Rule
from dominosa.squares.layout import Layout
from dominosa.squares.mistakes import UNSOLVABLE, completion, find_mistakes
from dominosa.squares.progress import Progress
from dominosa.squares.puzzles import AnyFigure, Challenge, CluePuzzle, as_clue_puzzle
from dominosa.squares.searching import quickest_solver
from dominosa.squares.solving import Outcome, judge
from dominosa.squares.telling import steps_of


def grade(puzzle: AnyFigure | str, *, time_limit: float | None = None) -> Grade:
    """The level of the hardest rule needed, and a score that orders the puzzles of a level."""
    puzzle, deadline = as_clue_puzzle(puzzle), Deadline(time_limit)
    outcome = _outcome(puzzle, deadline)
    if outcome.verdict is not Verdict.UNIQUE or outcome.layout is None:
        return Grade(outcome.verdict)
    return grade_unique(puzzle, outcome.layout, deadline)


def grade_unique(
    puzzle: CluePuzzle, answer: Layout, deadline: Deadline, from_position: bool = False
) -> Grade:
    """The grade of a puzzle with just this answer. A position with a mistake does not count."""
    deduction = Deduction.start(puzzle.clues, answer, deadline)
    if from_position and puzzle.progress and completion(puzzle, puzzle.progress, deadline):
        deduction.known = _known(puzzle)
    findings = list(deduction.explanation(Level.FIENDISH))
    rules = [each.rule for finding in findings for each in (finding, *finding.inner)]
    used = tuple(rule for rule in Rule if rule in rules)
    level = max((rule.level for rule in used), default=Level.EASY)
    return Grade(Verdict.UNIQUE, level, sum(rule.weight for rule in rules), used)


def explain(puzzle: AnyFigure | str, *, time_limit: float | None = None) -> tuple[Step, ...]:
    """A whole solve from the clues; with several answers, as far as the rules go."""
    return tuple(solving_steps(puzzle, Deadline(time_limit)))


def solving_steps(puzzle: AnyFigure | str, deadline: Deadline) -> Iterator[Step]:
    deduction, reach = _deduction(as_clue_puzzle(puzzle), deadline)
    return steps_of(deduction.options, deduction.explanation(reach), deduction.known)


def hint(
    puzzle: AnyFigure | str,
    numbers: PinsLike = (),
    placed: PairsOfCells = (),
    walls: PairsOfCells = (),
    *,
    time_limit: float | None = None,
) -> Hint:
    """Help from a position: the puzzle's own progress, with these moves added.

    Its steps end in a domino or a number. Where the player is free to choose, it offers a move.
    """
    is_challenge, deadline = isinstance(puzzle, Challenge), Deadline(time_limit)
    puzzle = as_clue_puzzle(with_progress(puzzle, numbers, placed, walls))
    figure, progress, options = puzzle.figure, puzzle.progress, options_of(puzzle.figure)
    if (layout := completion(puzzle, progress, deadline)) is None:
        return Hint(mistakes=find_mistakes(puzzle, deadline))
    if options.is_finished(known := _known(puzzle)):
        return Hint(solved=True)
    way: list[Finding] = []
    if not is_challenge and len(free_numbers(figure, puzzle.clues)) < 2:
        deduction = Deduction(options, known, options.in_layout(layout), deadline)
        way = _next_move(deduction, _reach(_outcome(puzzle, deadline)))
    return Hint(steps=tuple(steps_of(options, way, known)) or (_offer(options, layout, known),))


def with_progress(
    subject: AnyFigure | str,
    numbers: PinsLike = (),
    placed: PairsOfCells = (),
    walls: PairsOfCells = (),
) -> CluePuzzle | Challenge:
    """The subject with these moves added. A bare figure becomes a puzzle without clues."""
    puzzle = subject if isinstance(subject, Challenge) else as_clue_puzzle(subject)
    return replace(puzzle, progress=puzzle.progress + Progress(numbers, placed, walls))


def _known(puzzle: CluePuzzle) -> int:
    options, progress = options_of(puzzle.figure), puzzle.progress
    known = options.given(puzzle.clues) | options.among((), progress.walls)
    return known | options.taking(options.among(progress.numbers, progress.placed))


def _outcome(puzzle: CluePuzzle, deadline: Deadline) -> Outcome:
    outcome = judge(puzzle.figure, puzzle.clues, quickest_solver(puzzle.figure), deadline)
    if outcome.verdict is Verdict.UNKNOWN:
        raise TimeLimitError
    return outcome


def _reach(outcome: Outcome) -> Level:
    """A search proves a move only if there is one answer."""
    return Level.FIENDISH if outcome.verdict is Verdict.UNIQUE else Level.EXPERT


def _deduction(puzzle: CluePuzzle, deadline: Deadline) -> tuple[Deduction, Level]:
    outcome = _outcome(puzzle, deadline)
    if outcome.layout is None:
        raise NoSolutionError(UNSOLVABLE)
    return Deduction.start(puzzle.clues, outcome.layout, deadline), _reach(outcome)


def _next_move(deduction: Deduction, reach: Level) -> list[Finding]:
    """The shortest way to one of the first moves that the rules find."""
    options, known, log = deduction.options, deduction.known, deduction.log
    while options.taken(deduction.known) == options.taken(known) and deduction.advance(reach):
        pass
    ways = (way_to(log, at, known) for at, move in enumerate(log) if options.taken(move.gives))
    return min(ways, key=len, default=[])


def _offer(options: Options, layout: Layout, known: int) -> Step:
    """The layout's first tile that is not yet laid with both its numbers."""
    figure = layout.figure
    for slot in layout.dominoes:
        pins = [(cell, layout.numbers[figure.square_at(cell)]) for cell in slot]
        if new := options.among(pins, [slot]) & ~options.taken(known):
            break
    ends = pins[0][1], pins[1][1]
    text = Phrase("clue.free_choice", tile=tile_name(ends), slot=slot_name(slot))
    placed, written = options.slots_in(new), options.pins_in(new)
    return Step(Rule.FREE_CHOICE, text, slot, (tile_of(*ends),), placed=placed, written=written)
