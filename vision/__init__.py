"""Pixels to cards."""
