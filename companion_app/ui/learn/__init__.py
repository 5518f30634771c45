"""Learning the games: the lessons, and the rules for looking up."""
