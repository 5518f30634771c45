"""What a player of a dealt game must choose, online or at practice."""

from companion_app.present.language import _, later
from daifugo import Topic
from daifugo.dealt import Ask

_ASKS = {
    Topic.RETURN_CARDS: later("The pile ran short: choose {most} to put under it."),
    Topic.GIVE: later("Choose up to {most} to give to {receiver}."),
    Topic.DISCARD: later("Choose up to {most} to throw away."),
    Topic.BOMB: later("Name up to {most} of the ranks, for everyone to throw away."),
    Topic.STOP: later("Stop the 8 with a pair of 4s, or pass."),
}


def choice_text(ask: Ask, receiver: str) -> str:
    if ask.topic == Topic.GIVE and ask.least:
        return _("The exchange: choose {count} to give back to {receiver}.", count=ask.least, receiver=receiver)
    return _(_ASKS[ask.topic], most=ask.most, receiver=receiver)
