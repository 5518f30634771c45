"""Rough clips: games acted out as untidily as at a real table, and filmed by a poor camera."""
