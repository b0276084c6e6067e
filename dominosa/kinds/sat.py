"""Problems as CP-SAT models, and running them so that a deadline or Ctrl-C stops them promptly."""

import atexit
import queue
import threading
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any

from ortools.sat.python import cp_model

from dominosa.core.cells import Slot, slot_name
from dominosa.core.deadline import Deadline
from dominosa.core.errors import GaveUpError, TimeLimitError
from dominosa.core.progress import report
from dominosa.kinds.problem import Constraint, Problem

Values = list[int]
"""The value of each variable of a model, by its index."""

_POLL_SECONDS = 0.05
_SOLUTIONS_AHEAD = 256


@dataclass(frozen=True)
class Model:
    """A CP-SAT model, and for each slot the Boolean that says that a domino lies there."""

    model: cp_model.CpModel
    slots: dict[Slot, cp_model.IntVar]


class _LeanModel(cp_model.CpModel):
    """A model without the old CamelCase names."""

    # Private: adding them takes 0.35 ms a model, where a 7x8 is solved in about 1 ms.
    def _add_pre_pep8_methods(self) -> None:
        pass


def model_of(problem: Problem) -> cp_model.CpModel:
    """A model for our own use. Its variables are numbered as the problem's."""
    return _filled(_LeanModel(), problem)


def open_model(problem: Problem) -> Model:
    """A model for a user to build on, with named variables."""
    model = _filled(cp_model.CpModel(), problem)
    for variable, meaning in zip(model.proto.variables, problem.meanings, strict=True):
        variable.name = meaning if isinstance(meaning, str) else slot_name(meaning)
    boolean = model.get_bool_var_from_proto_index
    return Model(model, {slot: boolean(variable) for slot, variable in problem.slots.items()})


def _filled(model: cp_model.CpModel, problem: Problem) -> cp_model.CpModel:
    """Through CP-SAT's text format, which it reads faster than it takes Python calls."""
    parts = ["variables { domain: [0, 1] }"] * len(problem.meanings)
    parts += map(_text, problem.constraints)
    if not model.proto.parse_text_format(" ".join(parts)):
        raise GaveUpError("this version of OR-Tools cannot read our model")
    return model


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


def first_solution(model: cp_model.CpModel, deadline: Deadline, **parameters: Any) -> Values | None:
    """Any solution, or None if there is none. `parameters` are CP-SAT's own."""
    solver = _solver(deadline, parameters)
    status = _solve(solver, model, None, deadline)
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return list(solver.response_proto.solution)
    _check_complete(status, solver)
    return None


def all_solutions(
    model: cp_model.CpModel, deadline: Deadline, **parameters: Any
) -> Generator[Values, None, None]:
    """Every solution, as it is found. Raises TimeLimitError where the list would be cut short."""
    solver = _solver(deadline, {**parameters, "enumerate_all_solutions": True})
    relay = _Relay()
    with closing(_Run(solver, model, relay)) as run:
        while not (run.finished.is_set() and relay.found.empty()):
            deadline.check()
            try:
                values = relay.found.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if values is None:
                break
            yield values
    _check_complete(run.status(), solver)


def count_solutions(model: cp_model.CpModel, deadline: Deadline, **parameters: Any) -> int:
    """Several times faster than reading each solution. TimeLimitError tells how far it got."""
    solver = _solver(deadline, {**parameters, "enumerate_all_solutions": True})
    tally = _Tally()
    try:
        _check_complete(_solve(solver, model, tally, deadline), solver)
    except TimeLimitError:
        raise TimeLimitError(at_least=tally.count) from None
    return tally.count


def _solve(
    solver: cp_model.CpSolver, model: cp_model.CpModel, tally: "_Tally | None", deadline: Deadline
) -> object:
    with closing(_Run(solver, model, tally)) as run:
        while not run.finished.wait(_POLL_SECONDS):
            deadline.check()
            if tally:
                report(f"{tally.count:,} listed")
    return run.status()


def _solver(deadline: Deadline, parameters: dict[str, Any]) -> cp_model.CpSolver:
    deadline.check()
    solver = cp_model.CpSolver()
    defaults = {
        "num_workers": 1,  # the same answer on every run
        "catch_sigint_signal": False,  # or Ctrl-C would pass for a time-out
        "max_time_in_seconds": deadline.remaining,
    }
    for name, value in (defaults | parameters).items():
        setattr(solver.parameters, name, value)
    return solver


def _check_complete(status: object, solver: cp_model.CpSolver) -> None:
    if status in (cp_model.UNKNOWN, cp_model.FEASIBLE):
        raise TimeLimitError
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise GaveUpError(f"CP-SAT failed: {solver.solution_info()}")


class _Tally(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self) -> None:
        self.count += 1


class _Relay(cp_model.CpSolverSolutionCallback):
    """Hands solutions to another thread, and holds the search back while that one is busy."""

    def __init__(self) -> None:
        super().__init__()
        self.found: queue.Queue[Values | None] = queue.Queue(_SOLUTIONS_AHEAD)
        self.abandoned = False

    def on_solution_callback(self) -> None:
        self.send(list(self.response_proto.solution))

    def send(self, values: Values | None) -> None:
        while not self.abandoned:
            with suppress(queue.Full):
                self.found.put(values, timeout=_POLL_SECONDS)
                return


class _Run:
    """A solve on a thread, since Python sees Ctrl-C only while the main thread runs Python code."""

    def __init__(
        self, solver: cp_model.CpSolver, model: cp_model.CpModel, callback: _Relay | _Tally | None
    ) -> None:
        self.finished = threading.Event()
        self._solver, self._callback = solver, callback
        self._outcome: object = None
        # A daemon, or Python would wait for it at exit before it is told to stop.
        self._thread = threading.Thread(target=self._solve, args=(model,), daemon=True)
        _OPEN_RUNS.add(self)
        self._thread.start()

    def _solve(self, model: cp_model.CpModel) -> None:
        try:
            self._outcome = self._solver.solve(model, self._callback)
        except BaseException as error:
            self._outcome = error
        self.finished.set()
        if isinstance(self._callback, _Relay):
            self._callback.send(None)

    def status(self) -> object:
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
