"""The legal plays of a hand in Prime Daifugō. `plays.py` puts the other modules together."""
