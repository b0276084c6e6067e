"""Finding grids where a file does not say where they are, or how they are written.

The guide throughout is the arithmetic of tile sets: of two readings, the one whose numbers fit a
set better is taken. Lines of text or of a sheet pass through these modules in turn:

    labels     lines without the numbers that name their rows
    row        a line as cells, or not
    lines      what a line is: a row, a whole puzzle, a note or a comment
    sections   runs of rows, each with the notes that belong to it
    columns    a run without bullets and dashes, with blanks as holes, parted at gutters
    splitting  a run cut at blank lines and headers, or by arithmetic where there are none
    segments   one cut as a puzzle, without its headers and labels, or what is wrong with it

If that does not go well, the grids may be inside code, a web page or prose, and are searched for:

    search     whether to, with these four finders of candidates
    boards     the board that `hint` prints, with its dominoes and walls
    brackets   nested and flat lists in any language, and facts such as `at(1,1,0).`
    markup     HTML tables, and cells placed by their coordinates
    prose      runs of lines that hold numbers, whatever stands round them; links
    choosing   which candidates are puzzles, good or bad, and which are passed over
"""
