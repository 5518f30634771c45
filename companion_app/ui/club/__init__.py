"""Club nights in the window. It loads when it is first opened."""
