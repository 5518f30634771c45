"""A solver and computer players for classic Daifugō."""
