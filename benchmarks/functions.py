"""Every public Python function, on a small and a large input."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import chdir
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import dominosa
from benchmarks import samples
from benchmarks.tables import Cells, Table
from benchmarks.timing import PUZZLES, typical_seconds
from dominosa import bench, games, squares
from dominosa.bench.reporting import duration

TABLE = Table("functions", ("function", "small input", "time", "large input", "time"))


class Inputs(NamedTuple):
    """A small and a large one, each after its description."""

    small: tuple[str, Any]
    large: tuple[str, Any]

    def made(self, make: Callable[[Any], Any]) -> "Inputs":
        """What is made of each beforehand, and so is not timed."""
        return Inputs(*((description, make(given)) for description, given in self))


Call = tuple[str, Callable[[Any], object], Inputs]


def measure() -> Iterator[Table | Cells]:
    yield TABLE
    with TemporaryDirectory() as folder, chdir(folder):
        for calls in (_on_grids, _on_files, _on_figures, _on_games, _on_solvers):
            for name, function, inputs in calls():
                _finish(function, inputs.small[1])  # the first call imports what it needs
                cells = [f"`{name}`"]
                for description, given in inputs:
                    taken = typical_seconds(partial(_finish, function, given))
                    cells += description, duration(taken)
                yield cells


def _finish(function: Callable[[Any], object], given: object) -> None:
    result = function(given)
    if isinstance(result, Iterator):
        deque(result, maxlen=0)


def _amounts(small: int, large: int, noun: str) -> Inputs:
    return Inputs((f"{small:,} {noun}", small), (f"{large:,} {noun}", large))


def _on_grids() -> Iterator[Call]:
    orders = Inputs(("a hard 7x8", 6), ("a hard 41x42", 40))
    grids = orders.made(samples.grid)
    most = dominosa.read(PUZZLES / "most-solutions.txt")
    yield "Puzzle", dominosa.Puzzle, grids.made(lambda puzzle: puzzle.grid)
    yield "solve", dominosa.solve, grids
    yield 'solve(solver="native")', partial(dominosa.solve, solver="native"), grids
    yield (
        "solutions",
        lambda count: islice(dominosa.solutions(most), count),
        _amounts(10, 10_000, "of a 7x8"),
    )
    yield "count", dominosa.count, grids
    yield "build_model", dominosa.build_model, grids
    solved = grids.made(lambda puzzle: (puzzle, dominosa.solve(puzzle).solution))
    yield "check", lambda pair: dominosa.check(*pair), solved
    yield "diagnose", dominosa.diagnose, grids.made(_with_a_wrong_cell)
    yield "grade", dominosa.grade, grids
    yield "hint", dominosa.hint, grids
    yield "explain", dominosa.explain, grids
    yield "generate", partial(dominosa.generate, level="hard", seed=1), orders
    yield "generate_batch", partial(dominosa.generate_batch, seed=1), _amounts(12, 1_000, "7x8")


def _with_a_wrong_cell(puzzle: dominosa.Puzzle) -> list[list[Any]]:
    rows: list[list[Any]] = [list(row) for row in puzzle.grid]
    rows[0][0] = (rows[0][0] + 1) % (puzzle.order + 1)
    return rows


def _on_files() -> Iterator[Call]:
    grids = Inputs(("a 7x8", 6), ("a 41x42", 40)).made(samples.grid)
    batches = _amounts(12, 1_000, "7x8").made(samples.grids)
    yield "parse", dominosa.parse, grids.made(dominosa.to_text)
    yield "read", dominosa.read, grids.made(_saved)
    yield "read_all", dominosa.read_all, batches.made(_saved)
    yield "to_text", dominosa.to_text, batches
    yield "write", partial(dominosa.write, path="written.jsonl"), batches
    yield "write_sheet", partial(dominosa.write_sheet, path="sheet.pdf"), batches
    recipes = _amounts(24, 500, "medium 7x8").made(_recipe)
    yield "write_book", lambda recipe: dominosa.write_book(recipe, f"{recipe.stem}.pdf"), recipes


def _saved(puzzles: Any) -> Path:
    path = Path(f"{id(puzzles)}.txt")
    dominosa.write(puzzles, path)
    return path


def _recipe(count: int) -> Path:
    path = Path(f"book-{count}.toml")
    path.write_text(f'seed = 1\n[[section]]\ncount = {count}\nlevel = "medium"\n')
    return path


def _on_figures() -> Iterator[Call]:
    figures = Inputs(("`classic`", "classic"), ("`grand`", "grand"))
    countable = Inputs(figures.small, ("350,820 layouts", samples.middling_figure()))
    puzzles = Inputs(("clues on `classic`", "classic"), ("clues on `grand`", "grand"))
    puzzles = puzzles.made(lambda figure: replace(samples.clue_puzzle(figure), answer=None))
    layouts = figures.made(squares.lay_out)
    yield "squares.lay_out", squares.lay_out, figures
    yield "squares.count", squares.count, countable
    yield (
        "squares.distinct_layouts",
        lambda figure: islice(squares.distinct_layouts(figure), 100),
        Inputs(("100 of `classic`", "classic"), ("100 of `grand`", "grand")),
    )
    yield "squares.build_model", squares.build_model, figures
    yield "squares.check", squares.check, layouts
    yield "squares.clue_puzzles", partial(squares.clue_puzzles, seed=1), figures
    yield (
        "squares.challenges",
        lambda count: squares.challenges(count=count, seed=1),
        _amounts(1, 20, "on `classic`"),
    )
    yield "squares.solve", squares.solve, puzzles
    yield "squares.grade", squares.grade, puzzles
    yield "squares.hint", squares.hint, puzzles
    yield "squares.explain", squares.explain, puzzles
    yield "squares.parse", squares.parse, puzzles.made(dominosa.to_text)
    yield "squares.read", squares.read, puzzles.made(_saved)
    yield "squares.to_json", squares.to_json, puzzles
    yield "squares.from_json", squares.from_json, puzzles.made(squares.to_json)
    yield (
        "squares.invent",
        lambda order: squares.invent(1, seed=1, order=order),
        Inputs(("for the 0-6 set", 6), ("for the 0-10 set", 10)),
    )
    yield (
        "squares.all_figures",
        lambda holes: squares.all_figures(holes=holes),
        Inputs(("those with a hole", (1, 1)), ("all 760", None)),
    )
    yield (
        "squares.census",
        lambda rows: squares.census(max_rows=rows),
        _amounts(3, 7, "rows at most"),
    )


def _on_games() -> Iterator[Call]:
    players = [games.computer_player(name, seed=1) for name in ("greedy", "random")]

    def play(count: int) -> None:
        for seed in range(count):
            games.new_deal("french", seed=seed).play_out(players)

    def save(match: games.Match) -> Path:
        path = Path(f"match-{len(match.deals)}.json")
        games.write_match(match, path)
        return path

    deals = Inputs(("one deal", 1), ("100 deals", 100))
    matches = deals.made(samples.finished_match)
    yield "games.new_deal(...).play_out", play, deals
    yield "games.Match.play_out", samples.finished_match, deals
    yield "games.write_match", save, matches
    yield "games.read_match", games.read_match, matches.made(save)
    yield (
        "games.simulate",
        lambda count: games.simulate("french", ["greedy", "random"], count, seed=1),
        _amounts(100, 5_000, "deals"),
    )


def _on_solvers() -> Iterator[Call]:
    def timed(puzzles: list[dominosa.Puzzle]) -> list[bench.Measurement]:
        cases = [bench.Case(str(number), one, "7x8") for number, one in enumerate(puzzles)]
        return list(bench.measure(cases, repeats=1))

    batches = _amounts(1, 100, "7x8").made(samples.grids)
    measured = batches.made(timed)
    suites = Inputs(("the usual", bench.suite), ("the hard one", bench.hard_suite))
    yield "bench.suite`, `bench.hard_suite", lambda suite: suite(), suites
    yield "bench.measure", timed, batches
    yield "bench.ranking", bench.ranking, measured
    yield "bench.write_measurements", partial(bench.write_measurements, path="times.csv"), measured
