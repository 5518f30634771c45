"""What is shown of games that have been played: a result, the history, a review and the primes met."""
