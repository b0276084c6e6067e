"""The two independent solvers, CP-SAT and the native search, and what speeds them up."""
