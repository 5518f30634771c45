"""Measurements of speed and of live games. They run from a checkout, and are not tests."""
