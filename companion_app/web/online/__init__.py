"""The online game on the web: its API, and its pages."""
