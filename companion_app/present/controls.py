"""The keys that a front offers for a snapshot, and the short texts around them."""

from dataclasses import dataclass
from typing import Literal

from companion_app.game import commands as do
from companion_app.game import going_out
from companion_app.game.clock import MINUTE, WARNINGS, shown_seconds
from companion_app.game.commands import Command
from companion_app.game.draft import Draft
from companion_app.game.inference import cards_held
from companion_app.live.snapshot import Snapshot
from companion_app.present.language import _
from companion_app.present.words.changes import reassigned_text, undone_text
from companion_app.present.words.table import answer_text, draft_text
from daifugo.timing import Time


@dataclass(frozen=True)
class Open:
    """A key that sends no command, but opens something of the front's own."""

    what: Literal["enter", "edit", "bomb", "explain", "result", "left"]
    count: int = 0  # the ranks that may be named, or the card to edit, counted from 1
    move: str = ""  # the play after which a count of cards is left


Control = tuple[str, Command | Open]


def choices(now: Snapshot) -> list[Control]:
    """The answers to the open question that take one tap."""
    return [(answer_text(now.ask, one), do.Answer(one)) for one in now.ask.choices] if now.ask else []


def camera_keys(now: Snapshot) -> list[Control]:
    """For beside the health line."""
    return [(_("Save the last minute"), do.SaveMinute())] * now.can_save


def seat_controls(now: Snapshot, seat: int) -> list[Control]:
    (move, draft), held = now.in_focus, cards_held(now.game, seat) or 0
    keys: list[Control] = [(_("Made this play"), do.Reassign(move.id, seat))] * bool(draft.slots)
    emptied = next((line.move.id for line in going_out.at_zero(now.timeline) if line.seat == seat), None)
    if now.game.standings.is_in(seat):
        counts = {_("Holds one more"): held + 1} | ({_("Holds one fewer"): held - 1} if held else {})
        keys += [(text, do.SetCount(seat, count)) for text, count in counts.items()]
        keys.append((_("Is out"), do.SayLeft(emptied) if emptied else do.SetCount(seat, 0)))
        for last, _more in going_out.overrun(now.timeline, seat)[-3:]:
            shown = draft_text(Draft.from_play(last.play), now.setup.variant)
            keys.append((_("Was out with {play}", play=shown), do.SayLeft(last.move.id)))
    elif emptied:
        keys.append((_("Is not out"), do.SayLeft(emptied, 1)))
    return keys


def resignations(now: Snapshot) -> list[Control]:
    """A key for each player who is still in."""
    seats = now.game.standings.remaining if now.setup.seated else ()
    return [(now.setup.names[seat], do.Resign(seat)) for seat in seats]


def turn_name(now: Snapshot) -> str:
    """Whose play it would be, if one were entered now."""
    if now.stamp.seat is not None:
        return now.setup.names[now.stamp.seat]
    return _("next player") if now.setup.seated else ""


def clock_text(now: Snapshot) -> str:
    return "" if now.seconds_left is None else "‖ " * now.paused + minutes_text(clock_face(now)[0])


def minutes_text(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def clock_face(now: Snapshot) -> tuple[int, float]:
    """The seconds to show, and out of how many. Under a time bank, each part of the time has the face to itself."""
    whole = now.setup.variant.time(now.setup.start) or Time(move=MINUTE)
    if not now.banks:
        return now.seconds_left or 0, whole.left if now.time.study else whole.move
    parts = (now.time.study, whole.study), (now.time.bank, whole.bank), (now.time.move, whole.move)
    return next(((shown_seconds(left), full) for left, full in parts if shown_seconds(left)), (0, whole.move))


def is_hurried(now: Snapshot) -> bool:
    return now.seconds_left is not None and now.seconds_left <= WARNINGS[0]


def notice_line(now: Snapshot) -> str:
    """What the last command did to other moves."""
    misfits = len(now.timeline.misfits)
    sentences = [
        undone_text(now.news.undone, now.setup),
        reassigned_text(now.news.reassigned, now.setup),
        _("Moves that no longer fit: {count}. See Edit.", count=misfits) if misfits else "",
    ]
    return " ".join(filter(None, sentences))
