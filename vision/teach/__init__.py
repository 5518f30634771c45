"""Decks that the players have taught."""
