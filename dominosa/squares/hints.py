"""The grade of a clue puzzle, the next step from a player's position, and the whole solve."""

from collections.abc import Iterator
from dataclasses import replace

from dominosa.core.cells import cell_name, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.errors import NoSolutionError
from dominosa.core.phrases import Phrase
from dominosa.core.position import NO_PROGRESS, PairsOfCells, PinsLike, Position
from dominosa.core.tiles import tile_name, tile_of
from dominosa.core.verdicts import Level, Verdict
from dominosa.kinds.reasoning import Hint, Mistake, Step, faulty_moves
from dominosa.squares.deduction.candidates import Candidates, candidates_of
from dominosa.squares.deduction.engine import Deduction, way_to
from dominosa.squares.deduction.explanations import steps_of
from dominosa.squares.deduction.rules import Finding, Rule
from dominosa.squares.figure import Figure
from dominosa.squares.grade import completion, judged, known_facts
from dominosa.squares.puzzles import (
    AnyFigure,
    Challenge,
    CluePuzzle,
    Layout,
    as_clue_puzzle,
    free_numbers,
)
from dominosa.squares.solve import Outcome


def explain(puzzle: AnyFigure | str, *, time_limit: float | None = None) -> tuple[Step, ...]:
    """A whole solve from the clues; with several answers, as far as the rules go."""
    return tuple(solving_steps(puzzle, Deadline(time_limit)))


def solving_steps(puzzle: AnyFigure | str, deadline: Deadline) -> Iterator[Step]:
    deduction, reach = _deduction(as_clue_puzzle(puzzle), deadline)
    return steps_of(deduction.candidates, deduction.explanation(reach), deduction.known)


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
        way = _next_move(deduction, _reach(judged(puzzle, deadline)))
    return Hint(
        steps=tuple(steps_of(candidates, way, known)) or (_offer(candidates, layout, known),)
    )


def with_progress(
    subject: AnyFigure | str,
    numbers: PinsLike = (),
    placed: PairsOfCells = (),
    walls: PairsOfCells = (),
) -> CluePuzzle | Challenge:
    """The subject with these moves added. A bare figure becomes a puzzle without clues."""
    puzzle = subject if isinstance(subject, Challenge) else as_clue_puzzle(subject)
    return replace(puzzle, progress=puzzle.progress + Position(numbers, placed, walls))


def _reach(outcome: Outcome) -> Level:
    """A search proves a move only if there is one answer."""
    return Level.FIENDISH if outcome.verdict is Verdict.UNIQUE else Level.EXPERT


def _deduction(puzzle: CluePuzzle, deadline: Deadline) -> tuple[Deduction, Level]:
    outcome = judged(puzzle, deadline)
    if outcome.layout is None:
        raise NoSolutionError(UNSOLVABLE)
    return Deduction.start(puzzle.clues, outcome.layout, deadline), _reach(outcome)


def _next_move(deduction: Deduction, reach: Level) -> list[Finding]:
    """The shortest way to one of the first moves that the rules find."""
    candidates, known, log = deduction.candidates, deduction.known, deduction.log
    while candidates.taken(deduction.known) == candidates.taken(known) and deduction.advance(reach):
        pass
    ways = (way_to(log, at, known) for at, move in enumerate(log) if candidates.taken(move.gives))
    return min(ways, key=len, default=[])


def _offer(candidates: Candidates, layout: Layout, known: int) -> Step:
    """The layout's first tile that is not yet laid with both its numbers."""
    figure = layout.figure
    for slot in layout.dominoes:
        pins = [(cell, layout.numbers[figure.square_at(cell)]) for cell in slot]
        if new := candidates.among(pins, [slot]) & ~candidates.taken(known):
            break
    ends = pins[0][1], pins[1][1]
    text = Phrase("clue.free_choice", tile=tile_name(ends), slot=slot_name(slot))
    placed, written = candidates.slots_in(new), candidates.pins_in(new)
    return Step(Rule.FREE_CHOICE, text, slot, (tile_of(*ends),), placed=placed, written=written)


UNSOLVABLE = "no layout fits the figure and its clues"


def find_mistakes(puzzle: CluePuzzle, deadline: Deadline) -> tuple[Mistake, ...]:
    """The moves that no layout has, and then those that spoil the earlier ones."""
    made = puzzle.progress
    moves = [
        *(Position(numbers=[pin]) for pin in made.numbers),
        *(Position(placed=[slot]) for slot in made.placed),
        *(Position(walls=[slot]) for slot in made.walls),
    ]

    def layout_after(some: list[Position]) -> Layout | None:
        return completion(puzzle, sum(some, NO_PROGRESS), deadline)

    faults = faulty_moves(moves, layout_after, _suits, UNSOLVABLE)
    return tuple(_mistake(puzzle.figure, move, fault) for move, fault in faults)


def _suits(move: Position, layout: Layout) -> bool:
    return (
        all(layout.numbers[layout.figure.square_at(cell)] == n for cell, n in move.numbers)
        and set(move.placed).issubset(layout.dominoes)
        and set(move.walls).isdisjoint(layout.dominoes)
    )


def _mistake(figure: Figure, move: Position, fault: str) -> Mistake:
    for cell, number in move.numbers:
        corner = figure.squares[figure.square_at(cell)]
        text = Phrase(f"clue_mistake.number_{fault}", square=cell_name(corner), number=number)
        return Mistake("number", None, text, (corner, number))
    [slot] = move.placed or move.walls
    if move.placed:
        return Mistake("placed", slot, Phrase(f"clue_mistake.placed_{fault}", slot=slot_name(slot)))
    return Mistake("wall", slot, Phrase(f"mistake.wall_{fault}", slot=slot_name(slot)))
