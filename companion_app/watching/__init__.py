"""Keeps a camera going under a game: its frames, its health, and its last minute."""
