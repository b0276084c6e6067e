from dataclasses import replace

import pytest

import dominosa
from dominosa import InputError, Verdict
from dominosa.grids import proofs
from dominosa.grids.solve import Result
from dominosa.grids.solvers import cpsat
from dominosa.kinds import Entry
from dominosa.squares.named import as_figure
from tests.oracle import PUZZLES, blanks


def made(count, order):
    batch = dominosa.generate_batch(count, order=order, level="easy", seed=1, verify=False)
    return list(batch)


def results_of(subjects, time_limit=None):
    named = [(str(place), Entry(subject)) for place, subject in enumerate(subjects)]
    proved = list(proofs.with_proofs(named, time_limit))
    assert [(name, one.subject) for name, one in proved] == [(n, one.subject) for n, one in named]
    return [proofs.proved_result(entry) for _, entry in proved]


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr(proofs, "_SECONDS_TO_GATHER", 60)
    monkeypatch.setattr(proofs, "_SECONDS_TO_PROVE", 60)


def test_a_batch_takes_one_model_for_each_shape(monkeypatch):
    models = []
    solve = cpsat.first_solution

    def counting(model, *others, **parameters):
        models.append(model)
        return solve(model, *others, **parameters)

    monkeypatch.setattr(cpsat, "first_solution", counting)
    mixed = [one for pair in zip(made(8, 3), made(8, 4), strict=True) for one in pair]
    results = results_of([one.puzzle for one in mixed])
    assert results == [Result(Verdict.UNIQUE, one.solution) for one in mixed]
    assert len(models) == 2


def test_only_a_unique_grid_without_moves_is_proved():
    first, second, third = made(3, 6)
    several = dominosa.read(PUZZLES / "most-solutions.txt")
    begun = replace(third.puzzle, placed=third.solution[:1])
    others = [several, begun, blanks(2, 2), as_figure("tiny")]
    results = results_of([first.puzzle, *others, second.puzzle])
    assert [result is not None for result in results] == [True, *[False] * len(others), True]


def test_cp_sat_has_the_last_word(monkeypatch):
    several = dominosa.read(PUZZLES / "most-solutions.txt")
    claim = Result(Verdict.UNIQUE, dominosa.solve(several).solution)
    monkeypatch.setattr(proofs, "solve", lambda *arguments, **options: claim)
    assert results_of([several, several]) == [None, None]


def test_neither_a_stated_verdict_nor_the_proof_of_another_grid_is_trusted():
    [(_, proved), _] = proofs.with_proofs([("", Entry(one.puzzle)) for one in made(2, 6)])
    several = dominosa.read(PUZZLES / "most-solutions.txt")
    stated = Entry(several, dominosa.solve(several).solution, Verdict.UNIQUE)
    for entry in (stated, replace(proved, subject=several)):
        assert entry.examined().verdict is Verdict.MULTIPLE


@pytest.mark.parametrize("command", [["solve"], ["print", "-o", "sheet.pdf"]])
def test_a_command_solves_no_grid_of_a_batch_by_itself(command, run, monkeypatch):
    dominosa.write([one.puzzle for one in made(3, 4)], "three.txt")
    monkeypatch.delattr(cpsat, "all_solutions")
    assert run(*command, "three.txt").exit_code == 0


def test_nothing_is_proved_out_of_time():
    assert results_of([one.puzzle for one in made(2, 3)], time_limit=0) == [None, None]


def test_what_was_read_before_an_error_is_not_lost():
    def reading():
        yield "bad", InputError("in place of an entry")
        yield "good", Entry(blanks(2, 2))
        raise InputError("the end")

    names = []
    with pytest.raises(InputError, match="the end"):
        names.extend(name for name, _ in proofs.with_proofs(reading()))
    assert names == ["bad", "good"]
