"""The Table screen's keys for a snapshot: the answers, the bar at its foot, and the menu's corrections."""

from collections.abc import Callable
from functools import partial

from companion_app.game import commands as do
from companion_app.game.commands import Command
from companion_app.game.questions import CARD, NONE
from companion_app.live.snapshot import Snapshot
from companion_app.present.controls import Open
from companion_app.present.language import _
from companion_app.present.questions import Question
from companion_app.present.words.changes import undo_text
from companion_app.ui.widgets.fitting import shortened
from companion_app.ui.widgets.keypad import Offer

_UNDO_EMS = 7.5
Obey = Callable[[Command | Open], None]


def answers(question: Question, obey: Obey) -> list[Offer]:
    """No answer that holds up the game is gold, as that would be choosing for the players."""
    offers = []
    for at, (text, key) in enumerate(question.keys + (() if question.holds_up else question.others)):
        is_card = question.topic == CARD and key != do.Answer(NONE)
        is_gold = at == 0 and not question.holds_up
        shown = "★" if is_card and key == do.Answer("X") else text
        width = 1.7 if question.topic == CARD and not is_card else 1
        offers.append(Offer(shown, partial(obey, key), gold=is_gold, is_card=is_card, width=width))
    return offers


def actions(now: Snapshot, question: Question | None, obey: Obey, wide: bool, low: bool) -> list[Offer]:
    """With no camera, entering a play is the main action."""
    taken_back = "" if low else shortened(undo_text(now.undoable, now.setup), _UNDO_EMS)
    words = "\n".join([_("Undo"), taken_back]).strip() if wide else ""
    undo = Offer(words, partial(obey, do.Undo()) if now.undoable else None, "undo", width=1.1 if words else 0.6)
    if question and question.holds_up:
        return [undo, *(Offer(text, partial(obey, key)) for text, key in question.others)]
    if now.game.ranking and now.setup.seated and question is None:
        return [undo, Offer(_("Result"), partial(obey, Open("result")), "crown", gold=True)]
    seated, is_free = now.setup.seated, question is None
    is_by_hand = now.camera.is_down or not seated
    label = _("Enter") if wide or is_by_hand else ""
    enter = Offer(label, partial(obey, Open("enter")), "keypad", is_by_hand and is_free, width=0.95 if label else 0.6)
    second = Offer(_("Clear field"), partial(obey, do.ClearField()), "erase" * wide, width=1.15)
    if seated and now.setup.variant.has_draws:
        second = Offer(_("Draw"), partial(obey, do.Draw()), "plus", width=1.05)
    last = Offer(_("Pass"), partial(obey, do.Pass()), "pass" * wide, is_free and not is_by_hand, width=0.95)
    if now.game.ranking:
        last = Offer(_("Result"), partial(obey, Open("result")))
    return [undo, second, enter, *[last] * seated]


def menu(now: Snapshot, obey: Obey) -> list[Offer]:
    move, draft = now.in_focus
    return [
        *[Offer(_("Edit"), partial(obey, Open("edit")), "edit")] * bool(draft.slots),
        *[Offer(_("Flip"), partial(obey, do.Flip(move.id)), "swap")] * now.setup.variant.spells_numbers,
        Offer(_("Clear field"), partial(obey, do.ClearField()), "erase"),
        *[Offer(_("Save the last minute"), partial(obey, do.SaveMinute()), "camera")] * now.can_save,
    ]
