"""The solver, the computer players and the review, for both games. docs/dealt-games.md describes them."""

from daifugo.ai.players import LEVELS, choose
from daifugo.ai.review import Note, Review, review
from daifugo.ai.solver import best_plays, can_be_beaten, finishes, forced_win, joker_values, position
from daifugo.budget import Budget

__all__ = [
    "LEVELS",
    "Budget",
    "Note",
    "Review",
    "best_plays",
    "can_be_beaten",
    "choose",
    "finishes",
    "forced_win",
    "joker_values",
    "position",
    "review",
]
