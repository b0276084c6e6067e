"""Problems as CP-SAT models, and running them so that a deadline or Ctrl-C stops them promptly.

OR-Tools' documented `cp_model` imports pandas, which would be most of a short command. So our own
models go straight to its compiled half. That is undocumented: no other file may import it, and
pyproject.toml allows only the versions of OR-Tools that the tests have run on.
"""

import atexit
import queue
import threading
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from ortools.sat.python.cp_model_helper import (
    CpModelProto,
    CpSolverResponse,
    CpSolverStatus,
    SatParameters,
    SolutionCallback,
    SolveWrapper,
)

from dominosa.core.cells import Slot, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.errors import GaveUpError, TimeLimitError
from dominosa.core.progress import report
from dominosa.core.search_counts import tell_search
from dominosa.kinds.problem import Constraint, Problem

if TYPE_CHECKING:
    from ortools.sat.python import cp_model

SatModel: TypeAlias = CpModelProto
"""A model for our own use."""
Values = list[int]
"""The value of each variable of a model, by its index."""
Parameters = Mapping[str, bool | float]
"""CP-SAT's own, by name."""

_POLL_SECONDS = 0.05
_SOLUTIONS_AHEAD = 256
_LISTING = {"enumerate_all_solutions": True}


@dataclass(frozen=True)
class Model:
    """A CP-SAT model, and for each slot the Boolean that says that a domino lies there."""

    model: "cp_model.CpModel"
    slots: "dict[Slot, cp_model.IntVar]"


def model_of(problem: Problem) -> SatModel:
    """Its variables are numbered as the problem's."""
    # CP-SAT reads its text format faster than it takes Python calls.
    parts = ["variables { domain: [0, 1] }"] * len(problem.meanings)
    parts += map(_text, problem.constraints)
    model = CpModelProto()
    if not model.parse_text_format(" ".join(parts)):
        raise GaveUpError("this version of OR-Tools cannot read our model")
    return model


def start_from(model: SatModel, likely: Sequence[int]) -> None:
    """Have the search try first that these variables are true."""
    model.solution_hint.vars.extend(likely)
    model.solution_hint.values.extend([1] * len(likely))


def open_model(problem: Problem) -> Model:
    """A model for a user to build on, with named variables."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    model.proto.copy_from(model_of(problem))
    for variable, meaning in zip(model.proto.variables, problem.meanings, strict=True):
        variable.name = meaning if isinstance(meaning, str) else slot_name(meaning)
    boolean = model.get_bool_var_from_proto_index
    return Model(model, {slot: boolean(variable) for slot, variable in problem.slots.items()})


def _text(constraint: Constraint) -> str:
    literals, least, most, _ = constraint
    if most == 1 or (least == 1 and most >= len(literals)):
        kind = "bool_or" if most > 1 else "exactly_one" if least else "at_most_one"
        return f"constraints {{ {kind} {{ literals: {literals} }} }}"
    # A negated literal counts 1 less its variable.
    signs = [-1 if literal < 0 else 1 for literal in literals]
    terms = f"vars: {[max(literal, ~literal) for literal in literals]} coeffs: {signs}"
    negated = signs.count(-1)
    return f"constraints {{ linear {{ {terms} domain: [{least - negated}, {most - negated}] }} }}"


def first_solution(
    model: SatModel, deadline: Deadline, **parameters: bool | float
) -> Values | None:
    """Any solution, or None if there is none. `parameters` are CP-SAT's own."""
    response = _solve(model, deadline, parameters)
    if response.status in (CpSolverStatus.OPTIMAL, CpSolverStatus.FEASIBLE):
        return list(response.solution)
    _check_complete(response)
    return None


def all_solutions(
    model: SatModel, deadline: Deadline, **parameters: bool | float
) -> Generator[Values, None, None]:
    """Every solution, as it is found. Raises TimeLimitError where the list would be cut short."""
    relay = _Relay()
    with closing(_Run(model, deadline, parameters | _LISTING, relay)) as run:
        while not (run.finished.is_set() and relay.found.empty()):
            deadline.check()
            try:
                response = relay.found.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if response is None:
                break
            try:
                yield list(response.solution)
            except GeneratorExit:
                _tell_search(response)  # not what the search has done since, which varies
                raise
    _tell_search(run.response())
    _check_complete(run.response())


def count_solutions(model: SatModel, deadline: Deadline, **parameters: bool | float) -> int:
    """Several times faster than reading each solution. TimeLimitError tells how far it got."""
    tally = _Tally()
    try:
        _check_complete(_solve(model, deadline, parameters | _LISTING, tally))
    except TimeLimitError:
        raise TimeLimitError(at_least=tally.count) from None
    return tally.count


def _solve(
    model: SatModel, deadline: Deadline, parameters: Parameters, tally: "_Tally | None" = None
) -> CpSolverResponse:
    with closing(_Run(model, deadline, parameters, tally)) as run:
        while not run.finished.wait(_POLL_SECONDS):
            deadline.check()
            if tally:
                report(f"{tally.count:,} listed")
    _tell_search(run.response())
    return run.response()


def _tell_search(response: CpSolverResponse) -> None:
    tell_search(conflicts=response.num_conflicts, branches=response.num_branches)


def _solver(deadline: Deadline, parameters: Parameters) -> SolveWrapper:
    deadline.check()
    settings = SatParameters()
    settings.num_workers = 1  # the same answer on every run
    settings.catch_sigint_signal = False  # or Ctrl-C would pass for a time-out
    settings.max_time_in_seconds = deadline.remaining
    for name, value in parameters.items():
        setattr(settings, name, value)
    solver = SolveWrapper()
    solver.set_parameters(settings)
    return solver


def _check_complete(response: CpSolverResponse) -> None:
    if response.status in (CpSolverStatus.UNKNOWN, CpSolverStatus.FEASIBLE):
        raise TimeLimitError
    if response.status not in (CpSolverStatus.OPTIMAL, CpSolverStatus.INFEASIBLE):
        raise GaveUpError(f"CP-SAT failed: {response.solution_info}")


class _Tally(SolutionCallback):
    count = 0

    def OnSolutionCallback(self) -> None:  # noqa: N802 (OR-Tools' name)
        self.count += 1


class _Relay(SolutionCallback):
    """Hands solutions to another thread, and holds the search back while that one is busy."""

    def __init__(self) -> None:
        super().__init__()
        self.found: queue.Queue[CpSolverResponse | None] = queue.Queue(_SOLUTIONS_AHEAD)
        self.abandoned = False

    def OnSolutionCallback(self) -> None:  # noqa: N802 (OR-Tools' name)
        self.send(self.Response())  # type: ignore[no-untyped-call]

    def send(self, response: CpSolverResponse | None) -> None:
        while not self.abandoned:
            with suppress(queue.Full):
                self.found.put(response, timeout=_POLL_SECONDS)
                return


class _Run:
    """A solve on a thread, since Python sees Ctrl-C only while the main thread runs Python code."""

    def __init__(
        self,
        model: SatModel,
        deadline: Deadline,
        parameters: Parameters,
        callback: _Relay | _Tally | None,
    ) -> None:
        self.finished = threading.Event()
        self._solver = _solver(deadline, parameters)
        self._callback = callback
        if callback is not None:
            self._solver.add_solution_callback(callback)
        self._outcome: CpSolverResponse | BaseException
        # A daemon, or Python would wait for it at exit before it is told to stop.
        self._thread = threading.Thread(target=self._solve, args=(model,), daemon=True)
        _OPEN_RUNS.add(self)
        self._thread.start()

    def _solve(self, model: SatModel) -> None:
        try:
            self._outcome = self._solver.solve(model)  # type: ignore[no-untyped-call]
        except BaseException as error:
            self._outcome = error
        self.finished.set()
        if isinstance(self._callback, _Relay):
            self._callback.send(None)

    def response(self) -> CpSolverResponse:
        """How the search ended. What it raised on its own thread is raised here."""
        if isinstance(self._outcome, BaseException):
            raise self._outcome
        return self._outcome

    def close(self) -> None:
        if isinstance(self._callback, _Relay):
            self._callback.abandoned = True
        while self._thread.is_alive():
            self._solver.stop_search()
            if self._thread is threading.current_thread():
                return  # the garbage collector, run from a callback, closed a forgotten listing
            self._thread.join(_POLL_SECONDS)
        _OPEN_RUNS.discard(self)


_OPEN_RUNS: set[_Run] = set()


@atexit.register
def _close_open_runs() -> None:
    """A thread still inside CP-SAT when Python ends would abort or hang it."""
    for run in list(_OPEN_RUNS):
        run.close()
