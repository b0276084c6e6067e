"""Dominosa grids. `squares` has the same modules for square figures."""
