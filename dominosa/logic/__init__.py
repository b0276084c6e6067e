"""Reasoning as a person does: grades, hints and explanations."""

from dominosa.logic.grading import Grade, grade
from dominosa.logic.hints import Hint, explain, hint
from dominosa.logic.positions import Mistake
from dominosa.logic.steps import Step
from dominosa.logic.techniques import Technique

__all__ = ["Grade", "Hint", "Mistake", "Step", "Technique", "explain", "grade", "hint"]
