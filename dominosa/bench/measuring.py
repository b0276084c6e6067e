"""Running every solver on every case, and judging the answers."""

import platform
import re
import statistics
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.metadata import version
from numbers import Integral
from pathlib import Path
from typing import Any, Literal

from dominosa import __version__
from dominosa._kernel import is_compiled
from dominosa.bench.cases import Case
from dominosa.bench.entrants import TASKS, Entrant, Function, OwnSolver, PythonSolver, SolverError
from dominosa.bench.programs import CommandSolver, Server, ServerSolver
from dominosa.bench.rivals import RIVALS, rival_named
from dominosa.core.checker import check
from dominosa.core.errors import InputError, TimeLimitError
from dominosa.core.puzzle import Puzzle
from dominosa.core.verdicts import Verdict
from dominosa.core.words import listing
from dominosa.core.workers import core_count
from dominosa.grids.solve import SOLVERS, VARIANTS
from dominosa.kinds.problem import check_solver

OUR_SOLVERS = SOLVERS + VARIANTS
ALL_SOLVERS = OUR_SOLVERS + RIVALS
REPEATS = 5
TIME_LIMIT = 10.0

Outcome = Literal["ok", "timeout", "wrong", "failed", "skipped"]
Other = Function | Sequence[str] | Server

_SOLVABLE, _UNSOLVABLE = "there is a solution", "there is no solution"


@cache
def environment() -> dict[str, object]:
    return {
        "dominosa": __version__,
        "kernel": "compiled" if is_compiled() else "interpreted",
        "ortools": version("ortools"),
        "python": platform.python_version(),
        "system": f"{platform.system()} {platform.machine()}",
        "processor": _processor(),
        "cores": core_count(),
    }


def _processor() -> str:
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            return found[1]
    return platform.processor() or "unknown processor"


@dataclass(frozen=True)
class Measurement:
    """One solver at one task on one case. Only an "ok" outcome has a median time in `seconds`."""

    case: str
    group: str
    order: int
    task: str
    solver: str
    outcome: Outcome
    seconds: float | None = None
    detail: str = ""
    setup: Mapping[str, Any] = field(default_factory=environment, compare=False, repr=False)
    """The machine, the versions and the settings that it was made with."""
    variables: int | None = None
    constraints: int | None = None
    """The size of the case's model, which is the same for every solver."""
    conflicts: int | None = None
    branches: int | None = None
    """Of the last run, where the solver tells them."""


def measure(
    cases: Iterable[Case],
    solvers: Sequence[str] = SOLVERS,
    others: Mapping[str, Other] | None = None,
    *,
    tasks: Sequence[str] = TASKS,
    repeats: int = REPEATS,
    time_limit: float = TIME_LIMIT,
) -> Generator[Measurement, None, None]:
    """Time built-in `solvers` and named `others`: functions, commands' arguments, or servers.

    Each gets one run to warm up and then `repeats` more, and each run may take `time_limit`.
    """
    tasks = _listed(tasks)
    if unknown := set(tasks) - set(TASKS):
        raise InputError(f"{min(unknown)!r} is not a task; choose {listing(TASKS, 'or')}")
    if repeats < 1 or not time_limit >= 0:
        raise InputError("a benchmark needs at least one repeat, and a time limit from 0 up")
    ours_first = sorted(_listed(solvers), key=lambda name: name in RIVALS)
    entrants = {name: _built_in(name) for name in ours_first}
    for name, other in (others or {}).items():
        if name in SOLVERS or name in entrants:
            raise InputError(f"{name!r} is the name of one of our solvers; choose another")
        entrants[name] = _entrant(other)

    def measurements() -> Generator[Measurement, None, None]:
        with ExitStack() as stack:
            for entrant in entrants.values():
                stack.enter_context(closing(entrant))
            for case in cases:
                for task in tasks:
                    if task == "count" or isinstance(case.subject, Puzzle):
                        yield from _Contest(case, task, repeats, time_limit).hold(entrants)

    return measurements()


def _built_in(name: str) -> Entrant:
    check_solver(name, ALL_SOLVERS)
    return PythonSolver(rival_named(name)) if name in RIVALS else OwnSolver(name)


def _entrant(other: Other) -> Entrant:
    if isinstance(other, Server):
        return ServerSolver(other)
    return PythonSolver(other) if callable(other) else CommandSolver(other)


def _listed(names: Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


class _WrongAnswerError(Exception):
    pass


class _Contest:
    """The first answer stands for the truth, so one of our solvers always runs first."""

    def __init__(self, case: Case, task: str, repeats: int, time_limit: float) -> None:
        self._case = case
        self._task = task
        self._repeats = repeats
        self._limit = time_limit
        self._first: tuple[str, str] | None = None  # who answered first, and what

    def hold(self, entrants: Mapping[str, Entrant]) -> Iterator[Measurement]:
        if not any(isinstance(entrant, OwnSolver) for entrant in entrants.values()):
            self._enter("native", OwnSolver("native"), 0)
        for name, entrant in entrants.items():
            measured = self._enter(name, entrant, self._repeats)
            remarks = [measured.detail, entrant.caveat(self._case.subject)]
            yield replace(measured, detail="; ".join(filter(None, remarks)))

    def _enter(self, name: str, entrant: Entrant, repeats: int) -> Measurement:
        try:
            runs = entrant.runs(self._case.subject, self._task, 1 + repeats, self._limit)
            for run in runs:
                self._compare(name, self._claim(run.answer))
        except NotImplementedError:
            return self._record(name, "skipped")
        except TimeLimitError:
            entrant.close()
            return self._record(name, "timeout", f"over {self._limit:g} s")
        except SolverError as error:
            entrant.close()
            return self._record(name, "failed", str(error))
        except _WrongAnswerError as error:
            return self._record(name, "wrong", str(error))
        return replace(
            self._record(name, "ok"),
            seconds=statistics.median(run.seconds for run in runs[-repeats:]),
            conflicts=runs[-1].search.get("conflicts"),
            branches=runs[-1].search.get("branches"),
        )

    def _record(self, solver: str, outcome: Outcome, detail: str = "") -> Measurement:
        case = self._case
        variables, constraints = case.model_size
        return Measurement(
            case=case.name,
            group=case.group,
            order=case.order,
            task=self._task,
            solver=solver,
            outcome=outcome,
            detail=detail,
            setup=environment() | {"repeats": self._repeats, "time_limit": self._limit},
            variables=variables,
            constraints=constraints,
        )

    def _claim(self, answer: object) -> str:
        """An answer in words, the same for all who agree."""
        subject = self._case.subject
        if self._task == "count" and isinstance(answer, Integral) and not isinstance(answer, bool):
            return f"the count is {answer}"
        if self._task == "unique" and isinstance(answer, str) and answer in tuple(Verdict):
            return f"the verdict is {answer}"
        if self._task == "solve" and answer is None:
            return _UNSOLVABLE
        if self._task == "solve" and isinstance(answer, Iterable) and isinstance(subject, Puzzle):
            if faults := check(subject, answer):
                raise _WrongAnswerError(f"in its solution, {faults[0]}")
            return _SOLVABLE
        raise _WrongAnswerError(f"{answer!r:.40} is no answer to the task {self._task}")

    def _compare(self, name: str, claim: str) -> None:
        self._first = self._first or (name, claim)
        if claim != self._first[1]:
            raise _WrongAnswerError(f"it says {claim}, but {self._first[0]} says {self._first[1]}")
