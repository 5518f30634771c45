"""Designs decks, and prints their faces and backs."""
