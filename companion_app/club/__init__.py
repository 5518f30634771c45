"""What lasts beyond one game: past games, their records, and the standings of a series."""
