"""A session with no camera, and short ways to play in it and to tell what happened."""

from companion_app.game.commands import Submit
from companion_app.game.journal import Journal
from companion_app.game.moves import Kind, Move
from companion_app.game.notation import typed_draft
from companion_app.game.referee import Attempt
from companion_app.game.session import Session
from companion_app.game.setup import make_setup
from companion_app.storage.games import Store


class Clock:
    """Time that passes only when a test says so."""

    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


def begin(game="prime", players="ABC", hands=(), preset=None, store=None, clock=None):
    setup = make_setup(game, preset, list(players), hands)
    return Session(Journal.begin(store or Store(None), setup), clock or Clock())


def play(session, *texts, **details):
    """As the camera would submit them. Gives the last one's move."""
    for text in texts:
        move = Move(Kind.PLAY, **details)
        session.perform(Submit(Attempt(move, typed_draft(text, session.setup.variant))))
    return move


def story(session):
    lines = (line for line in session.journal.lines if line.play or line.ruling.verdict == "pass")
    return " ".join(f"{line.game.players[line.seat]}:{line.play or '-'}" for line in lines)
