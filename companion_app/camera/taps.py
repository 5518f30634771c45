"""Commands as a saved minute keeps them. A replay makes ids of its own, so a move is named by how far back it is."""

from dataclasses import fields, replace

from companion_app.camera.follower import Follower
from companion_app.game.commands import Command
from companion_app.storage.games import Json
from daifugo import InputError

LOSE_SIGHT = Command("lose_sight")  # among the taps, though no player makes it


def without_id(command: Command, follower: Follower) -> Command:
    """Call it before the command is carried out."""
    places = {move_id: place for place, move_id in _newest_first(follower).items()}
    return replace(command, move=places.get(command.move, ""))


def with_id(tap: Command, follower: Follower) -> Command:
    ids = {"": ""} | _newest_first(follower)
    if tap.move not in ids:
        raise InputError("that move is no longer in the game")
    return replace(tap, move=ids[tap.move])


def tap_from_json(data: Json) -> Command:
    """Raises `KeyError` or `TypeError` if it is damaged."""
    tap = replace(Command(**{one.name: data[one.name] for one in fields(Command)}), slots=tuple(data["slots"]))
    is_text = all(isinstance(text, str) for text in (tap.do, tap.text, tap.move, *tap.slots))
    if not (is_text and isinstance(tap.count, int) and isinstance(tap.seat, int | None)):
        raise TypeError(data)
    return tap


def _newest_first(follower: Follower) -> dict[str, str]:
    referee, proposal = follower.referee, follower.proposal
    ids = [move.id for move in (*referee.journal.moves, *(one.move for one in referee.unsettled))]
    ids += [proposal.id] if proposal and proposal.id not in ids else []
    return {str(place): move_id for place, move_id in enumerate(reversed(ids), 1)}
