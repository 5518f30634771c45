"""The commands that use the solver and the computer players."""
