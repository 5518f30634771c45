"""Playing alone: a game against the computer, its hints and review, the drill, and a hand's best primes."""
