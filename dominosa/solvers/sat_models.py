"""From a problem to a CP-SAT model."""

from dataclasses import dataclass

from ortools.sat.python import cp_model

from dominosa.core.cells import Slot, slot_name
from dominosa.core.errors import GaveUpError
from dominosa.solvers.problem import Constraint, Problem


@dataclass(frozen=True)
class Model:
    """A CP-SAT model, and for each slot the Boolean that says that a domino lies there."""

    model: cp_model.CpModel
    slots: dict[Slot, cp_model.IntVar]


class LeanModel(cp_model.CpModel):
    """A model without the old CamelCase names."""

    # Private: adding them takes 0.35 ms a model, where a 7x8 is solved in about 1 ms.
    def _add_pre_pep8_methods(self) -> None:
        pass


def model_of(problem: Problem) -> cp_model.CpModel:
    """A model for our own use. Its variables are numbered as the problem's."""
    return _filled(LeanModel(), problem)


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
