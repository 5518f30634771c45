"""The solver and the computer players of Prime Daifugō."""
