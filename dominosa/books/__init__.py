"""From a recipe to a puzzle book and its cover."""
