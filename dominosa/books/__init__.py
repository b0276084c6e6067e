"""From a recipe to the finished interior of a puzzle book."""
