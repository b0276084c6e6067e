"""The parts of `play`, `replay` and `simulate`: pictures, narration, prompts and saving."""
