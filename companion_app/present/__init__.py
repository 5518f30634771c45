"""What to show and say, for every front, in each language."""
