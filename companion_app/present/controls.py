"""The keys that a front offers for a snapshot. `OWN` commands open something of the front's own."""

from companion_app.game import going_out
from companion_app.game.clock import WARNINGS
from companion_app.game.commands import Command
from companion_app.game.inference import cards_held
from companion_app.game.questions import CARD
from companion_app.live.game import Snapshot
from companion_app.present.language import _
from companion_app.present.words.table import answer_text, draft_text
from daifugo import Topic

Control = tuple[str, Command]
OWN = ENTER, EDIT, BOMB, EXPLAIN, RESULT = "enter", "edit", "bomb", "explain", "result"
SAVE_MINUTE = "save_minute"  # no move, so it fits whatever the game has come to


def answers(now: Snapshot, can_explain: bool = False) -> list[Control]:
    """For the ruling's panel."""
    keys: list[Control] = []
    if ask := now.ask:
        keys += [(answer_text(ask, one), Command("answer", one)) for one in ask.choices]
        if ask.topic == Topic.BOMB:
            keys.append((_("Name a rank"), Command(BOMB, count=ask.count)))
        elif ask.topic == Topic.STOP:
            keys.append((_("Yes"), Command(ENTER)))
        if ask.holds_up:
            other = _("Other"), Command(EDIT, count=ask.slot + 1 if ask.topic == CARD else 0)
            return keys + [other] * (ask.draft is not None and len(keys) < 7)
    if now.proposal:
        keys += [(_("Judge now"), Command("declare")), (_("Not a play"), Command("dismiss"))]
    elif can_explain:
        keys.append((_("Was there a prime?"), Command(EXPLAIN)))
    if (line := going_out.on_offer(now.lines)) and not ask:
        keys.append((_("Out: {names}", names=now.game.players[line.seat or 0]), Command("left", move=line.move.id)))
    if now.seconds_left == 0:
        keys.append((_("Time is up"), Command("time_up")))
    if now.game.ranking and now.setup.seated and not ask:
        keys.append((_("Result"), Command(RESULT)))
    return keys


def actions(now: Snapshot) -> list[Control]:
    setup = now.setup
    return [
        *[(_("Pass"), Command("pass"))] * setup.seated,
        *[(_("Draw"), Command("draw"))] * (setup.is_prime and setup.seated),
        (_("Clear field"), Command("clear")),
        (_("Enter play"), Command(ENTER)),
        (_("Undo"), Command("undo")),
        (_("Edit"), Command(EDIT)),
        *[(_("Flip"), Command("flip"))] * setup.is_prime,
    ]


def camera_keys(now: Snapshot) -> list[Control]:
    """For beside the health line."""
    return [(_("Save the last minute"), Command(SAVE_MINUTE))] * now.can_save


def seat_mark(now: Snapshot, seat: int) -> str:
    is_laying = now.proposal is not None and now.proposal.seat == seat
    return "▶ " if seat == now.game.turn else "▷ " if is_laying else ""


def seat_note(now: Snapshot, seat: int) -> str:
    place, held = now.game.places.get(seat), cards_held(now.game, seat)
    return _("place {place}", place=place) if place else _("{count} left", count="?" if held is None else held)


def seat_controls(now: Snapshot, seat: int) -> list[Control]:
    (move, draft), held = now.in_focus, cards_held(now.game, seat) or 0
    keys = [(_("Made this play"), Command("give", move=move.id, seat=seat))] * bool(draft.slots)
    emptied = next((line.move.id for line in going_out.at_zero(now.lines) if line.seat == seat), None)
    if now.game.standings.is_in(seat):
        counts = {_("Holds one more"): held + 1} | ({_("Holds one fewer"): held - 1} if held else {})
        keys += [(text, Command("count", seat=seat, count=count)) for text, count in counts.items()]
        keys.append((_("Is out"), Command("left", move=emptied) if emptied else Command("count", seat=seat)))
        for last, _more in going_out.overrun(now.lines, seat)[-3:]:
            shown = draft_text(now.draft_of(last.move), now.setup.is_prime)
            keys.append((_("Was out with {play}", play=shown), Command("left", move=last.move.id)))
    elif emptied:
        keys.append((_("Is not out"), Command("left", move=emptied, count=1)))
    return keys


def clock_text(now: Snapshot) -> str:
    left = now.seconds_left
    return "" if left is None else f"{'‖ ' * now.paused}{left // 60}:{left % 60:02}"


def is_hurried(now: Snapshot) -> bool:
    return now.seconds_left is not None and now.seconds_left <= WARNINGS[0]


def misfit_notice(now: Snapshot) -> str:
    """An error comes first."""
    return _("Moves that no longer fit: {count}. See Edit.", count=now.misfits) if now.misfits and not now.error else ""
