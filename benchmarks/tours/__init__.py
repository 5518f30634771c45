"""Walks through the real window, which stop at each screen for a test or a picture."""
