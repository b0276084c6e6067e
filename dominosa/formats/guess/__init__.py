"""Finding grids where a file does not say where they are, or how they are written."""
