"""Commands as a saved minute keeps them. A replay makes ids of its own, so a move is named by how far back it is."""

from companion_app.game.commands import Command, MoveCommand, command_from_json, command_to_json
from companion_app.game.session import Session
from companion_app.storage.checking import Json
from daifugo import InputError

LOSE_SIGHT = "lose_sight"  # among the taps, though no player makes it


def tap_of(command: Command, session: Session) -> Json:
    """Call it before the command is carried out."""
    if not isinstance(command, MoveCommand):
        return command_to_json(command)
    ids = _newest_first(session) if command.move else []
    return command_to_json(command) | {"move": str(ids.index(command.move) + 1) if command.move in ids else ""}


def command_of(tap: Json, session: Session) -> Command:
    ids = {"": ""} | {str(place): move_id for place, move_id in enumerate(_newest_first(session), 1)}
    if tap.get("move", "") not in ids:
        raise InputError("that move is no longer in the game")
    return command_from_json(tap | {"move": ids[tap.get("move", "")]})


def _newest_first(session: Session) -> list[str]:
    proposal = session.proposal
    ids = [move.id for move in (*session.journal.moves, *(one.move for one in session.referee.unsettled))]
    return [proposal.id, *ids[::-1]] if proposal and proposal.id not in ids else ids[::-1]
