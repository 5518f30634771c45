"""A game and its camera on threads of their own, for the fronts that must never wait."""
