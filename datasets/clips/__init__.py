"""Composed videos of whole games: a record becomes turns, the turns gestures, and the gestures frames."""
