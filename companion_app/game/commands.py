"""Everything that can be asked of a game. The window, the phones, the terminal and the camera all send these."""

from dataclasses import KW_ONLY, dataclass, field, fields, replace
from typing import Self

from companion_app.game.draft import Draft
from companion_app.game.notation import draft_from_words, draft_words
from companion_app.game.referee import Attempt
from companion_app.storage.checking import Json, checked
from daifugo import InputError
from daifugo.cards import MAX_PLAY
from daifugo.text import excerpt


@dataclass(frozen=True)
class Stamp:
    """What a front was showing. Each part stays the same for as long as one sort of command would mean the same."""

    session: str = ""
    revision: int = 0  # of the journal
    seat: int | None = None  # on turn; None if that is not known yet
    turn: str = ""
    question: str = ""
    undo: str = ""


@dataclass(frozen=True)
class Command:
    """Something to do, with what its sender saw when they began it."""

    _: KW_ONLY
    stamp: Stamp | None = field(default=None, compare=False)  # None from a sender that acts on the present state
    sender: str = field(default="", compare=False)

    def sent(self, stamp: Stamp | None, sender: str) -> Self:
        return replace(self, stamp=stamp, sender=sender)


# For the player on turn


@dataclass(frozen=True)
class TurnCommand(Command):
    """One that is for whoever was on turn, and is stale once the turn has moved on."""


@dataclass(frozen=True)
class Pass(TurnCommand):
    """The player passes."""


@dataclass(frozen=True)
class Draw(TurnCommand):
    """The player draws a card."""


@dataclass(frozen=True)
class ClearField(TurnCommand):
    """Everyone who is due passes."""


@dataclass(frozen=True)
class TimeUp(TurnCommand):
    """The table agrees that the player's time has run out."""


# About one move


@dataclass(frozen=True)
class MoveCommand(Command):
    """One that names a move or a proposal, and is stale once somebody else has corrected that."""

    move: str = ""


@dataclass(frozen=True)
class Play(MoveCommand):
    """Cards entered by hand. With no `move` it is a new play, and then it is for whoever was on turn."""

    draft: Draft = Draft()  # noqa: RUF009  (frozen)
    seat: int | None = None
    lead: bool = False


@dataclass(frozen=True)
class Reassign(MoveCommand):
    """Another seat made that move."""

    seat: int | None = None


@dataclass(frozen=True)
class Remove(MoveCommand):
    """That move was never made."""


@dataclass(frozen=True)
class InsertPass(MoveCommand):
    """Somebody passed before that move."""


@dataclass(frozen=True)
class Flip(MoveCommand):
    """That play reads from the other side."""


@dataclass(frozen=True)
class SayLeft(MoveCommand):
    """That play left so many cards. None at all is the Out key."""

    count: int = 0


@dataclass(frozen=True)
class Declare(MoveCommand):
    """The camera's proposal is judged now."""


@dataclass(frozen=True)
class Dismiss(MoveCommand):
    """The camera's proposal is no play."""


# Others that players send


@dataclass(frozen=True)
class Answer(Command):
    """To the open question."""

    text: str = ""


@dataclass(frozen=True)
class SkipAnswer(Command):
    """Nobody answers, so the likeliest answer is taken."""


@dataclass(frozen=True)
class Undo(Command):
    """Takes back what `Session.undoable` names."""


@dataclass(frozen=True)
class SetCount(Command):
    """That seat holds so many cards."""

    seat: int = 0
    count: int = 0


@dataclass(frozen=True)
class Resign(Command):
    """That seat gives up, on turn or not."""

    seat: int = 0


@dataclass(frozen=True)
class AssumeOut(Command):
    """Nobody is there to tap the Out key. `at_end` says that no more play can come."""

    at_end: bool = False


@dataclass(frozen=True)
class PauseClock(Command):
    """Pauses the clock, or lets it go on."""


@dataclass(frozen=True)
class HoldClock(Command):
    """The sender has begun to correct a move, or has finished. Meanwhile the clock stands still."""

    on: bool = True


@dataclass(frozen=True)
class SaveMinute(Command):
    """Writes the camera's last minute to the disk."""


# From the camera


@dataclass(frozen=True)
class Submit(Command):
    """A play or a sweep, to be judged."""

    attempt: Attempt


@dataclass(frozen=True)
class Withdraw(Command):
    """A move that was submitted too early."""

    move: str


@dataclass(frozen=True)
class OfferLead(Command):
    """Too few cards that have lain a long time."""

    attempt: Attempt


# As JSON, for phones and saved minutes

_KINDS: dict[str, type[Command]] = {
    "pass": Pass,
    "draw": Draw,
    "clear": ClearField,
    "time_up": TimeUp,
    "play": Play,
    "give": Reassign,
    "remove": Remove,
    "pass_before": InsertPass,
    "flip": Flip,
    "left": SayLeft,
    "declare": Declare,
    "dismiss": Dismiss,
    "answer": Answer,
    "no_answer": SkipAnswer,
    "undo": Undo,
    "count": SetCount,
    "resign": Resign,
    "assume_out": AssumeOut,
    "clock": PauseClock,
    "hold": HoldClock,
    "save_minute": SaveMinute,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def command_to_json(command: Command) -> Json:
    """Without its stamp and sender."""
    data = {one.name: getattr(command, one.name) for one in fields(command) if one.compare}
    slots = {"slots": draft_words(data.pop("draft"))} if "draft" in data else {}
    return {"do": _NAMES[type(command)]} | data | slots


def command_from_json(data: Json) -> Command:
    """Raises `InputError` for an unknown command or card, and a plain `ValueError` if it is malformed."""
    name, words = checked(data.get("do"), str), checked(data.get("slots", []), list[str])
    if name not in _KINDS:
        raise InputError("“{text}” is not a command", text=excerpt(name))
    if len(words) > 2 * MAX_PLAY:
        raise ValueError("too many slots")
    own = (one for one in fields(_KINDS[name]) if one.compare and one.name != "draft" and one.name in data)
    values: Json = {one.name: checked(data[one.name], one.type) for one in own}  # type: ignore[arg-type]
    return Play(draft=draft_from_words(words), **values) if name == "play" else _KINDS[name](**values)
