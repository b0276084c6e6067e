"""From a recipe to the finished interior of a puzzle book."""

from dominosa.books.publishing import write_book

__all__ = ["write_book"]
