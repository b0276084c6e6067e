"""From lines of text or of a sheet to puzzles, when nothing says where a grid starts and ends.

The guide throughout is the arithmetic of tile sets: of two readings, the one whose numbers fit a
set better is taken. Lines pass through these modules in turn:

    row        a line as cells, or not
    lines      what a line is: a row, a whole puzzle, a note or a comment
    sections   runs of rows, each with the notes (`notes`) that belong to it
    columns    a run without bullets and dashes, with indentation as holes, parted at gutters
    splitting  a run cut at blank lines and headers, and by `stacks` where there are none
    segments   one cut as a puzzle: the best fit among the bodies that `headers` proposes
    grids      a body as a rectangle with its tile set, or what is wrong with it

`plain` goes round them all for as long as a file holds only bare, faultless grids.
"""
