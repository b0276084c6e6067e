"""New puzzles of a wanted level."""

from dominosa.generator.batch import generate, generate_batch
from dominosa.generator.shuffler import Generated

__all__ = ["Generated", "generate", "generate_batch"]
