"""Looking back: a game's result, the history, a review and the primes met."""
