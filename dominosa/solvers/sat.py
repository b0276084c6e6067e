"""Running any CP-SAT model so that a deadline or Ctrl-C stops it promptly."""

import queue
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ortools.sat.python import cp_model

from dominosa.core.deadline import Deadline
from dominosa.core.errors import GaveUpError, TimeLimitError

Values = list[int]
"""The value of each variable of a model, by its index."""

_POLL_SECONDS = 0.05
_SOLUTIONS_AHEAD = 256


def first_solution(model: cp_model.CpModel, deadline: Deadline, **parameters: Any) -> Values | None:
    """Any solution, or None if there is none. `parameters` are CP-SAT's own."""
    solver = _solver(deadline, parameters)
    with _running(solver, model, None) as run:
        while not run.finished.wait(_POLL_SECONDS):
            deadline.check()
    if run.status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return list(solver.response_proto.solution)
    _check_complete(run.status, solver)
    return None


def all_solutions(
    model: cp_model.CpModel, deadline: Deadline, **parameters: Any
) -> Generator[Values, None, None]:
    """Every solution, as it is found. Raises TimeLimitError where the list would be cut short."""
    solver = _solver(deadline, {**parameters, "enumerate_all_solutions": True})
    relay = _Relay()
    with _running(solver, model, relay) as run:
        while not (run.finished.is_set() and relay.found.empty()):
            deadline.check()
            try:
                values = relay.found.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if values is None:
                break
            yield values
    _check_complete(run.status, solver)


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
    def __init__(self) -> None:
        self.status: object = None
        self.finished = threading.Event()


@contextmanager
def _running(
    solver: cp_model.CpSolver, model: cp_model.CpModel, relay: _Relay | None
) -> Iterator[_Run]:
    """Solve on a thread, since Python sees Ctrl-C only while the main thread runs Python code."""
    run = _Run()

    def solve() -> None:
        try:
            run.status = solver.solve(model, relay)
        finally:
            run.finished.set()
            if relay is not None:
                relay.send(None)

    threading.Thread(target=solve, daemon=True).start()
    try:
        yield run
    finally:
        if relay is not None:
            relay.abandoned = True
        while not run.finished.is_set():
            solver.stop_search()
            run.finished.wait(_POLL_SECONDS)
