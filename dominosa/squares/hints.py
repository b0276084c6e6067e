"""Help for a player: the mistakes in a position, the next step from it, and the whole solve."""

from collections.abc import Iterator
from dataclasses import replace

from dominosa.core.cells import Slot, cell_name, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.errors import NoSolutionError
from dominosa.core.phrases import Phrase
from dominosa.core.position import PairsOfCells, Pin, PinsLike, Progress
from dominosa.core.tiles import tile_name, tile_of
from dominosa.core.verdicts import Level, Verdict
from dominosa.kinds.reasoning import Hint, Mistake, Step, faulty_moves
from dominosa.squares.deduction.candidates import Candidates, candidates_of
from dominosa.squares.deduction.engine import Deduction, way_to
from dominosa.squares.deduction.explanations import steps_of
from dominosa.squares.deduction.rules import Finding, Rule
from dominosa.squares.figure import Figure, corner_of
from dominosa.squares.grade import judged, known_facts
from dominosa.squares.puzzles import (
    AnyFigure,
    Challenge,
    CluePuzzle,
    Layout,
    as_clue_puzzle,
    free_numbers,
    number_at,
)
from dominosa.squares.solve import completion

_UNSOLVABLE = "no layout fits the figure and its clues"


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
    figure, progress, candidates = puzzle.figure, puzzle.progress, candidates_of(puzzle.figure)
    if (layout := completion(puzzle, progress, deadline)) is None:
        return Hint(mistakes=find_mistakes(puzzle, deadline))
    if candidates.is_finished(known := known_facts(puzzle)):
        return Hint(solved=True)
    way: list[Finding] = []
    if not is_challenge and len(free_numbers(figure, puzzle.clues)) < 2:
        deduction = Deduction(candidates, known, candidates.in_layout(layout), deadline)
        _, reach = _layout_and_reach(puzzle, deadline)
        way = _next_move(deduction, reach)
    return Hint(
        steps=tuple(steps_of(candidates, way, known)) or (_offer(candidates, layout, known),)
    )


def explain(puzzle: AnyFigure | str, *, time_limit: float | None = None) -> tuple[Step, ...]:
    """A whole solve from the clues; with several answers, as far as the rules go."""
    return tuple(solving_steps(puzzle, Deadline(time_limit)))


def solving_steps(subject: AnyFigure | str, deadline: Deadline) -> Iterator[Step]:
    puzzle = as_clue_puzzle(subject)
    layout, reach = _layout_and_reach(puzzle, deadline)
    deduction = Deduction.start(puzzle.clues, layout, deadline)
    return steps_of(deduction.candidates, deduction.explanation(reach), deduction.known)


def with_progress(
    subject: AnyFigure | str,
    numbers: PinsLike = (),
    placed: PairsOfCells = (),
    walls: PairsOfCells = (),
) -> CluePuzzle | Challenge:
    """The subject with these moves added. A bare figure becomes a puzzle without clues."""
    puzzle = subject if isinstance(subject, Challenge) else as_clue_puzzle(subject)
    return replace(puzzle, progress=puzzle.progress + Progress(numbers, placed, walls))


def _layout_and_reach(puzzle: CluePuzzle, deadline: Deadline) -> tuple[Layout, Level]:
    """An answer, and the hardest level of rule that holds: a search needs the only answer."""
    outcome = judged(puzzle, deadline)
    if outcome.layout is None:
        raise NoSolutionError(_UNSOLVABLE)
    return outcome.layout, Level.FIENDISH if outcome.verdict is Verdict.UNIQUE else Level.EXPERT


def _next_move(deduction: Deduction, reach: Level) -> list[Finding]:
    """The shortest way to one of the first moves that the rules find."""
    candidates, known, log = deduction.candidates, deduction.known, deduction.log
    while candidates.taken(deduction.known) == candidates.taken(known) and deduction.advance(reach):
        pass
    ways = (way_to(log, at, known) for at, move in enumerate(log) if candidates.taken(move.gives))
    return min(ways, key=len, default=[])


def _offer(candidates: Candidates, layout: Layout, known: int) -> Step:
    """The layout's first tile that is not yet laid with both its numbers."""
    for slot in layout.dominoes:
        pins = [(cell, number_at(layout, cell)) for cell in slot]
        if new := candidates.among(pins, [slot]) & ~candidates.taken(known):
            break
    ends = pins[0][1], pins[1][1]
    text = Phrase("clue.free_choice", tile=tile_name(ends), slot=slot_name(slot))
    placed, written = candidates.slots_in(new), candidates.pins_in(new)
    return Step(Rule.FREE_CHOICE, text, slot, (tile_of(*ends),), placed=placed, written=written)


def find_mistakes(puzzle: CluePuzzle, deadline: Deadline) -> tuple[Mistake, ...]:
    """The moves to take back. It raises NoSolutionError if no layout fits the clues."""

    def solution_after(moves: Progress) -> set[Pin | Slot] | None:
        if (layout := completion(puzzle, moves, deadline)) is None:
            return None
        return {*layout.dominoes, *((at, number_at(layout, at)) for at in puzzle.figure.cells)}

    faults = faulty_moves(puzzle.progress, solution_after, _UNSOLVABLE)
    return tuple(_mistake(puzzle.figure, move, fault) for move, fault in faults)


def _mistake(figure: Figure, move: Progress, fault: str) -> Mistake:
    for cell, number in move.numbers:
        corner = corner_of(figure, cell)
        text = Phrase(f"clue_mistake.number_{fault}", square=cell_name(corner), number=number)
        return Mistake("number", None, text, (corner, number))
    [slot] = move.placed or move.walls
    if move.placed:
        return Mistake("placed", slot, Phrase(f"clue_mistake.placed_{fault}", slot=slot_name(slot)))
    return Mistake("wall", slot, Phrase(f"mistake.wall_{fault}", slot=slot_name(slot)))
