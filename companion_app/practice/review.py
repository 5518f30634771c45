"""The player's own missed wins and fouls, each with the hand that was held then."""

from dataclasses import dataclass

from companion_app.practice.match import PLAYER, Match
from companion_app.practice.tray import in_order
from daifugo import ai, dealt
from daifugo.ai.turns import turns_of_game
from daifugo.cards import Cards


@dataclass(frozen=True)
class Miss:
    """One turn that could have gone better."""

    note: ai.Note
    hand: Cards
    move: dealt.Move  # that was made instead


@dataclass(frozen=True)
class Review:
    """Missed wins come before fouls."""

    misses: tuple[Miss, ...]
    complete: bool


def review(match: Match) -> Review:
    """It can take seconds."""
    game = match.game
    result, turns = ai.review(game), {turn.move: turn for turn in turns_of_game(game)}
    misses = []
    for note in sorted(result.notes, key=lambda note: note.kind == "foul"):
        view = turns[note.move].before_draw if note.before_draw else turns[note.move].view
        if note.seat == PLAYER and view:
            misses.append(Miss(note, in_order(view.hand, match.variant), game.moves[note.move]))
    return Review(tuple(misses), result.complete)
