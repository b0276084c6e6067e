"""The old home of `puzzle_files_of`."""

from dominosa.books.saving import puzzle_files_of as puzzle_files_of
