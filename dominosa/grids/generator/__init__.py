"""The parts of `grids.generate`: what is asked for, shuffles, and the search for a level."""
