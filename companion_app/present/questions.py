"""What the table is asked: one question at a time, with its reason and its answers."""

from dataclasses import dataclass

from companion_app.game import commands as do
from companion_app.game import going_out
from companion_app.game.questions import CARD, Prompt
from companion_app.live.snapshot import Snapshot
from companion_app.present.controls import Control, Open, choices
from companion_app.present.language import _
from companion_app.present.words.table import ask_reason, ask_text
from daifugo import Topic


@dataclass(frozen=True)
class Question:
    """Its first key is the likeliest answer, where there is one."""

    topic: str  # a prompt's, or "out", "proposal" or "time"
    text: str
    reason: str = ""
    keys: tuple[Control, ...] = ()  # the answers
    others: tuple[Control, ...] = ()  # ways out, for when no answer fits
    holds_up: bool = False  # if not, play may go on, and the ruling stays beside it
    about: int | None = None  # the slot of the ruling's cards that is asked about


def question(now: Snapshot) -> Question | None:
    time_up: tuple[Control, ...] = ((_("Time is up"), do.TimeUp()),) * (now.seconds_left == 0)
    if now.ask:
        return _prompted(now, now.ask, time_up)
    if proposal := now.proposal:
        keys = (_("Judge now"), do.Declare(proposal.id)), (_("Not a play"), do.Dismiss(proposal.id))
        waits = _("Tap to declare it.") if proposal.progress is None else _("Judged when the cards are still.")
        return Question("proposal", "", _("More cards to come?") if proposal.is_short else waits, keys, time_up)
    if line := going_out.on_offer(now.timeline):
        text, move = _("Is {player} out?", player=now.game.players[line.seat or 0]), line.move.id
        answers = (_("Out!"), do.SayLeft(move)), (_("Has cards left"), Open("left", move=move))
        return Question("out", text, _("By the count, no cards are left."), answers, time_up)
    if time_up:
        loses = now.setup.variant.time_out_disqualifies(now.game.rules)
        reason = _("By these rules, that is a disqualification.") * loses
        return Question("time", _("Did the time run out?"), reason, time_up)
    return None


def _prompted(now: Snapshot, ask: Prompt, time_up: tuple[Control, ...]) -> Question:
    keys = choices(now)
    if ask.topic == Topic.BOMB:
        keys.insert(0, (_("Name a rank"), Open("bomb", ask.count)))
    elif ask.topic == Topic.STOP:
        keys.append((_("Yes"), Open("enter")))
    about = ask.slot if ask.topic in (CARD, Topic.JOKER) else None
    correct: Control = (_("Other"), Open("edit", ask.slot + 1)) if ask.topic == CARD else (_("Edit"), Open("edit"))
    others = (correct,) * (ask.draft is not None) + time_up
    text, reason = ask_text(ask, now.setup.names), ask_reason(ask, now.game)
    return Question(ask.topic, text, reason, tuple(keys), others, ask.holds_up, about)
